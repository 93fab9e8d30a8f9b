from datetime import datetime

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import get_language

from accounts.models import User
from games.common.wording import translated
from games.languages.views import catalogue_url

register = template.Library()
register.filter(translated)


@register.simple_tag
def script_catalogue() -> str:
    """Deferred scripts and modules run in the page's order, so this goes before any module."""
    language = get_language()
    if language == settings.LANGUAGE_CODE:
        return ""
    return format_html('<script defer src="{}"></script>', catalogue_url(language))


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Django's own tag would translate their names."""
    return settings.LANGUAGES


# An `{% include %}` cannot stand inside a sentence, so these give its markup as a value.


@register.filter
def player_link(player: User) -> str:
    return render_to_string("includes/player_name.html", {"player": player})


@register.filter
def player_name(player: User) -> str:
    return render_to_string("includes/player_name.html", {"player": player, "plain": True})


@register.filter
def moment(at: datetime) -> str:
    return render_to_string("includes/time.html", {"at": at})
