"""The language that someone chose: in a cookie, and in the row of whoever is signed in."""

from django.conf import settings

from accounts.models import User


def saved_language(user: object) -> str | None:
    language = user.saved_preferences.get("language") if isinstance(user, User) else None
    return language if language in dict(settings.LANGUAGES) else None


def save_language(user: User, language: str) -> None:
    user.saved_preferences = user.saved_preferences | {"language": language}
    User.objects.filter(pk=user.pk).update(saved_preferences=user.saved_preferences)
