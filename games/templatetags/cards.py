"""Playing cards in templates. js/cards.js builds the same markup in the browser."""

from functools import cache, lru_cache

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, to_locale

from games.common.wording import translated
from games.engine.cards import SUITS, card_name

register = template.Library()


@register.simple_tag
def card(code: str | None = None) -> SafeString:
    """A card as wide as `--card-width` says: `{% card "TD" %}`, or `{% card %}` face down."""
    return _card(code, get_language(), sprite("families" if "-" in (code or "") else "cards"))


@lru_cache(maxsize=1024)
def _card(code: str | None, language: str, address: str) -> SafeString:
    return format_html(
        '<span class="card" data-card="{code}" role="img" aria-label="{name}">'
        '<svg aria-hidden="true"><use href="{sprite}#card-{code}"></use></svg></span>',
        code=code or "back",
        name=translated(card_name(code)) if code else gettext("face-down card"),
        sprite=address,
    )


@register.simple_tag
def emblem(key: str) -> SafeString:
    """A decorative icon for a suit ("H") or a family ("bun"), as tall as the text around it."""
    return format_html(
        '<svg aria-hidden="true" class="emblem" data-emblem="{key}">'
        '<use href="{sprite}#emblem-{key}"></use></svg>',
        key=key,
        sprite=sprite("cards" if key in SUITS else "families"),
    )


@register.simple_tag
def sprite(name: str) -> str:
    """The address of "cards" or "families", as printed in the reader's language."""
    return static(_sprite_path(name, get_language()))


@cache
def _sprite_path(name: str, language: str) -> str:
    own = f"games/art/{to_locale(language)}/{name}.svg"
    return own if finders.find(own) else f"games/art/{name}.svg"
