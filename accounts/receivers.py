"""Turns Django's and allauth's signals into this app's own."""

from allauth.account.signals import password_changed, password_reset
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts import guest_sessions, recovery, sign_in_links
from accounts.adapter import forget_wrong_passwords
from accounts.languages import save_language, saved_language
from accounts.lifecycle import shut_out_others
from accounts.models import User
from accounts.returning import has_another_device
from accounts.sessions import drop_old_key
from accounts.signals import guest_logged_out, revoke_access, send_on_commit


@receiver(user_logged_in)
def keep_language(request: HttpRequest, user: User, **_: object) -> None:
    """One that was chosen as a visitor."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if chosen in dict(settings.LANGUAGES) and not saved_language(user):
        save_language(user, chosen)


@receiver(user_logged_in)
def note_guest_session(request: HttpRequest, user: User, **_: object) -> None:
    if user.is_guest:
        guest_sessions.note(request, user)


@receiver(user_logged_out)
def end_session(request: HttpRequest, user: User | None, **_: object) -> None:
    key = request.session.session_key
    if user is not None and key:
        drop_old_key(request.session)
        # Django would delete it just after this signal. Whoever hears ours must find it gone.
        request.session.delete(key)
        revoke_access(user.pk)
        sign_in_links.end_unused(user)  # One may still be on this screen.
        if user.is_guest and not has_another_device(user, key):
            send_on_commit(guest_logged_out, user_id=user.pk)


@receiver(password_changed)
def end_other_sessions(request: HttpRequest, user: User, **_: object) -> None:
    _end_recovery_code(request, user)
    sign_in_links.end_unused(user)
    revoke_access(user.pk)


@receiver(password_reset)
def take_account_back(request: HttpRequest, user: User, **_: object) -> None:
    _end_recovery_code(request, user)
    shut_out_others(user)
    forget_wrong_passwords(user)


def _end_recovery_code(request: HttpRequest, user: User) -> None:
    """Anyone who knew the old password could have made it."""
    if recovery.end_code(user):
        ended = gettext("Your recovery code no longer works. Make a new one on your account page.")
        messages.warning(request, ended)
