from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import get_language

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
