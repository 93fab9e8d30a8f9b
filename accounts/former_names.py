"""A name that a moderator took away stays away, for as long as the record of it is kept."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from accounts.appearance import appearance
from accounts.models import NAME_TAKEN, Decision, User

_RENAMINGS = (Decision.Kind.RENAMED, Decision.Kind.GUEST_RENAMED)


def refuse_own(user: User, name: str) -> None:
    """Nor may they take one like it, unless it is the very name that they were given."""
    renamings = list(user.decisions.filter(kind__in=_RENAMINGS).order_by("id"))
    if renamings and name == renamings[-1].new_name:
        return
    if any(names.could_pass_for(name, each.name) for each in renamings):
        raise ValidationError(
            _("A moderator changed that name, so you cannot use it or one like it."),
            code="taken_away",
        )


def refuse_any_accounts(name: str) -> None:
    """Or its owner could sign up again with a look-alike."""
    former = Decision.objects.filter(kind=Decision.Kind.RENAMED).exclude(name="")
    if appearance(name) in map(appearance, former.values_list("name", flat=True)):
        raise ValidationError(NAME_TAKEN, code="username_taken")
