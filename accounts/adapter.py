"""Where this site departs from allauth's defaults."""

from hashlib import sha256
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts import entry, outbox, sanctions, sessions
from accounts.languages import saved_language
from accounts.limits import RateLimit
from accounts.mail import site_origin
from accounts.models import NAME_TAKEN, User

#: By name alone. allauth's own limit goes by the `Host` header too, which a guesser can vary, and
#: prefers the e-mail address, which a family may share.
WRONG_PASSWORDS = RateLimit("wrong-passwords", uses=10, seconds=300)


def forget_wrong_passwords(user: User) -> None:
    WRONG_PASSWORDS.forget(_key_of(user.username))


def _key_of(name: str) -> str:
    return sha256(name.lower().encode()).hexdigest()  # A typed name may not suit a cache's key.


class NotInvited(Exception):
    pass


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": _("That is not your password."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
        "username_password_mismatch": _("That name and password do not go together."),
        "username_taken": NAME_TAKEN,
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow=True)
        if not shallow and User.objects.answering_to(username).exists():
            raise self.validation_error("username_taken")
        return username

    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up keeps their row, and with it their seats and games."""
        guest = getattr(request, "guest", None)
        user = User.objects.get(pk=guest.pk) if guest else User()
        user.is_guest = False
        user.nickname = ""
        return user

    def save_user(self, request: HttpRequest, user: User, form: Form, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)  # Slow, so outside the transaction.
        was_guest = user.pk is not None
        if commit:
            with transaction.atomic():
                if not entry.spend_invitation(request):
                    raise NotInvited
                user.save()
                if was_guest:
                    sessions.carry_over(request, user)
        return user

    def pre_authenticate(self, request: HttpRequest, **credentials: str) -> None:
        """A try counts before its password is hashed, so many at once cannot pass the limit."""
        super().pre_authenticate(request, **credentials)
        if WRONG_PASSWORDS.spend(_key_of(credentials.get("username", ""))):
            raise self.validation_error("too_many_login_attempts")

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        """A banned player with the right password gets as far as allauth's "account closed"."""
        named = User.objects.answering_to(name := credentials.get("username", ""))
        sanctions.lift_bans_that_have_run_out(named)
        user: User | None = super().authenticate(request, **credentials)
        if user:
            WRONG_PASSWORDS.spend(_key_of(name), cost=-1)
        banned = named.filter(is_active=False)
        return user or next((u for u in banned if u.check_password(credentials["password"])), None)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        if user.banned_until:
            return render(request, "account/paused.html", {"until": user.banned_until}, status=403)
        response: HttpResponse = super().respond_user_inactive(request, user)
        return response

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        user_id, _, token = key.partition("-")
        path = reverse("account_reset_password_from_key", args=[user_id, token])
        return site_origin(self.request) + path

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        with translation.override(saved_language(user) or translation.get_language()):
            message = self.render_mail("account/email/password_reset_key", email, context)
        body = str(message.body).replace(context["key"], outbox.KEY)
        outbox.send(outbox.Letter(user, "reset", message.subject, body))
