"""Changes to an account that the rest of the site must hear about."""

from datetime import datetime

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F, Q

from accounts import former_names, guest_sessions, names, outbox, recovery
from accounts.models import User
from accounts.signals import (
    account_closed,
    account_deleted,
    guest_logged_in,
    profile_changed,
    revoke_access,
    send_on_commit,
)


@transaction.atomic
def change_email(user: User, email: str) -> None:
    """Set the address that reset links go to. Blank removes it."""
    # allauth keeps a copy from sign-up, and would go on sending reset links there.
    EmailAddress.objects.filter(user=user).delete()
    outbox.mail_of(user).delete()
    user.email = email
    user.save(update_fields=["email"])


def shut_out_others(user: User) -> None:
    """After a password reset. Someone else may have had the account, and made a token."""
    user.tokens.all().delete()
    revoke_access(user.pk)


def end_sessions(user: User) -> None:
    """Log the user out of every browser, and end the links that would log one in."""
    User.objects.filter(pk=user.pk).update(session_epoch=F("session_epoch") + 1)
    user.refresh_from_db(fields=["session_epoch"])
    user.sign_in_links.all().delete()
    revoke_access(user.pk)


@transaction.atomic
def absorb_guest(guest_id: int, user_id: int) -> None:
    """The guest has logged in as someone else. Their other devices would be left with nothing."""
    guest_sessions.end_all(guest_id)
    User.objects.filter(Q(pk=guest_id) | Q(became=guest_id)).update(became=user_id)
    revoke_access(guest_id)
    send_on_commit(guest_logged_in, guest_id=guest_id, user_id=user_id)


def mark_as_bot(user: User) -> None:
    user.is_bot = True
    user.save(update_fields=["is_bot"])
    send_on_commit(profile_changed, user_id=user.pk)


def rename_guest(guest: User, typed: str, *, by_moderator: bool = False) -> None:
    """Raises `ValidationError` with a sentence for the guest."""
    name = names.clean_nickname(typed)
    if typed.strip() and not by_moderator:
        former_names.refuse_own(guest, name)
    guest.nickname = name
    guest.save(update_fields=["nickname"])
    send_on_commit(profile_changed, user_id=guest.pk)


@transaction.atomic
def ban(user: User, until: datetime | None = None) -> None:
    """Sign the user out everywhere and keep them out. Their name stays on their games.

    Their tokens open nothing, and stay until the ban is lifted so that a program is told why.
    """
    user.is_active, user.banned_until = False, until
    user.save(update_fields=["is_active", "banned_until"])
    end_sessions(user)
    send_on_commit(account_closed, user_id=user.pk)
    send_on_commit(profile_changed, user_id=user.pk)


@transaction.atomic
def lift_ban(user: User) -> None:
    """The user logs in again, and makes new tokens."""
    shut_out_others(user)
    user.is_active, user.banned_until = not user.is_deleted, None
    user.save(update_fields=["is_active", "banned_until"])
    send_on_commit(profile_changed, user_id=user.pk)


@transaction.atomic
def delete_account(user: User) -> None:
    """Erase all that says who the user was. The empty row keeps other people's games whole."""
    change_email(user, "")
    user.groups.clear()
    user.user_permissions.clear()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    ).update(object_repr=names.DELETED_NAME)
    user.decisions.update(name="", new_name="", to_tell=False)
    user.invitations.all().delete()
    user.tokens.all().delete()
    user.guest_sessions.all().delete()
    recovery.end_code(user)
    user.former_guests.clear()
    user.form_receipts.exclude(answered_at=None).delete()  # But that of the form which asks this.
    account_deleted.send(sender=None, user_id=user.pk)
    user.username = names.generated_username("deleted")
    user.nickname = ""
    user.saved_preferences = {}
    user.last_login = None
    user.is_staff = user.is_superuser = user.is_moderator = False
    user.is_deleted = True
    user.set_unusable_password()
    user.save()
    ban(user)
