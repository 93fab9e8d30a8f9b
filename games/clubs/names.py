"""What a club or a night may be called, and how a club's members are told apart."""

import unicodedata
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.names import refuse_rude
from games.common.identities import distinct_names
from games.common.refusals import Refusal
from games.models import Club, Member
from games.models.clubs import MAX_NAME_LENGTH

_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # Persian and emoji need them.


def clean_name(typed: str) -> str:
    """The one check of a club's or a night's name. Raises `Refusal`."""
    # Normalising is slow on a long run of accents, so it never gets more than could fit.
    name = unicodedata.normalize("NFC", " ".join(typed.split())[: 4 * MAX_NAME_LENGTH + 1])
    if len(name) > MAX_NAME_LENGTH:
        detail = _("Choose a name of %(length)d characters or fewer.")
        raise Refusal("bad_name", detail % {"length": MAX_NAME_LENGTH})
    if not any(character.isalnum() for character in name):
        raise Refusal("bad_name", _("A name needs a letter or a number."))
    if not all(character.isprintable() or character in _JOINERS for character in name):
        raise Refusal("bad_name", _("That name has a character that cannot be shown."))
    try:
        refuse_rude(name)
    except ValidationError as error:
        raise Refusal("bad_name", error.messages[0]) from None
    return name


class Roster:
    """Everyone who is or was in a club, by member id, with names that cannot be confused."""

    def __init__(self, club: Club) -> None:
        self.members = {each.pk: each for each in club.members.select_related("user")}
        self._names = distinct_names(each.user for each in self.members.values())

    def name(self, member_id: int) -> str:
        return self._names[self.members[member_id].user_id]

    def by_name(self, member_ids: Iterable[int]) -> list[tuple[Member, str]]:
        named = [(self.members[each], self.name(each)) for each in member_ids]
        return sorted(named, key=lambda pair: pair[1].casefold())

    def current(self) -> list[tuple[Member, str]]:
        return self.by_name(pk for pk, member in self.members.items() if member.is_current)
