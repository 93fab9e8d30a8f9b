"""The key in a link for a new password."""

from copy import copy

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.tokens import PasswordResetTokenGenerator


class KeyGenerator(PasswordResetTokenGenerator):
    """Django's keys end at any log-in. These end when the password or the address changes."""

    def make_token(self, user: AbstractBaseUser) -> str:
        return super().make_token(_without_last_login(user))

    def check_token(self, user: AbstractBaseUser | None, token: str | None) -> bool:
        return user is not None and super().check_token(_without_last_login(user), token)


def _without_last_login(user: AbstractBaseUser) -> AbstractBaseUser:
    user = copy(user)
    user.last_login = None
    return user
