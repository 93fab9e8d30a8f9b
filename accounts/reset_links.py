"""The key in a link for a new password."""

from copy import copy

from django.contrib.auth.tokens import PasswordResetTokenGenerator

from accounts.models import User


class KeyGenerator(PasswordResetTokenGenerator):
    """Django's keys end at any log-in. These end when the password or the address changes."""

    def make_token(self, user: User) -> str:
        return super().make_token(_without_last_login(user))

    def check_token(self, user: User | None, token: str | None) -> bool:
        return user is not None and super().check_token(_without_last_login(user), token)


def _without_last_login(user: User) -> User:
    user = copy(user)
    user.last_login = None
    return user
