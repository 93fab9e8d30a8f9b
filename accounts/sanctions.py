"""What moderators and operators do to a player. Each act leaves a `Decision`."""

from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import lifecycle, names
from accounts.models import NAME_TAKEN, Decision, User
from accounts.signals import name_taken_away, profile_changed, send_on_commit

RECORD_KEPT_FOR = timedelta(days=365)


def may_sanction(moderator: User, user: User) -> bool:
    """Only a superuser acts against those who run the site."""
    runs_the_site = user.is_staff or user.moderates
    return (
        user != moderator and not user.is_deleted and (moderator.is_superuser or not runs_the_site)
    )


def record(moderator: User | None, kind: Decision.Kind, user: User, **more: object) -> None:
    columns = {"name": user.display_name} | more
    Decision.objects.create(moderator=moderator, kind=kind, user=user, **columns)


@transaction.atomic
def rename(moderator: User, user: User, typed: str) -> None:
    """A blank name becomes one like "JollyOtter12". Raises `ValidationError`."""
    user, typed = _locked(user), typed.strip()
    old = user.display_name
    if user.is_guest:
        lifecycle.rename_guest(user, typed, by_moderator=True)
    else:
        user.username = typed or _free_name()
        names.validate_new_username(user.username)
        if User.objects.answering_to(user.username).exclude(pk=user.pk).exists():
            raise ValidationError(NAME_TAKEN)
        try:
            user.save(update_fields=["username"])
        except IntegrityError:
            raise ValidationError(NAME_TAKEN) from None
        send_on_commit(profile_changed, user_id=user.pk)
    record_renaming(moderator, user, old)


def record_renaming(moderator: User, user: User, old: str) -> None:
    kind = Decision.Kind.GUEST_RENAMED if user.is_guest else Decision.Kind.RENAMED
    record(moderator, kind, user, name=old, new_name=user.display_name, to_tell=True)
    name_taken_away.send(sender=None, user_id=user.pk)


@transaction.atomic
def ban(moderator: User, user: User, length: timedelta | None = None) -> None:
    """With no `length`, for good. It replaces any ban that the user has."""
    until: datetime | None = timezone.now() + length if length else None
    lifecycle.ban(user, until)
    record(moderator, Decision.Kind.BANNED, user, until=until)


@transaction.atomic
def lift_ban(moderator: User, user: User) -> None:
    lifecycle.lift_ban(user)
    record(moderator, Decision.Kind.BAN_LIFTED, user)


def lift_bans_that_have_run_out(among: QuerySet[User] | None = None) -> None:
    users = User.objects.all() if among is None else among
    due = users.filter(is_active=False, banned_until__lte=timezone.now())
    for user_id in list(due.values_list("pk", flat=True)):
        with transaction.atomic():
            if user := due.select_for_update(no_key=True).filter(pk=user_id).first():
                lifecycle.lift_ban(user)
                record(None, Decision.Kind.BAN_ENDED, user)


def forget_old_decisions() -> None:
    Decision.objects.filter(at__lt=timezone.now() - RECORD_KEPT_FOR).delete()


def _locked(user: User) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _free_name() -> str:
    while User.objects.answering_to(name := names.made_up_username()).exists():
        pass
    return name
