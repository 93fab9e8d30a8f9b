"""Playing cards in templates. js/cards.js builds the same markup in the browser."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.common.wording import translated
from games.engine.cards import SUITS, card_name

register = template.Library()


@register.simple_tag
def card(code: str | None = None) -> SafeString:
    """A card as wide as `--card-width` says: `{% card "TD" %}`, or `{% card %}` face down."""
    return format_html(
        '<span class="card" data-card="{code}" role="img" aria-label="{name}">'
        '<svg aria-hidden="true"><use href="{sprite}#card-{code}"></use></svg></span>',
        code=code or "back",
        name=translated(card_name(code)) if code else gettext("face-down card"),
        sprite=_sprite(families="-" in (code or "")),
    )


@register.simple_tag
def emblem(key: str) -> SafeString:
    """A decorative icon for a suit ("H") or a family ("bun"), as tall as the text around it."""
    return format_html(
        '<svg aria-hidden="true" class="emblem" data-emblem="{key}">'
        '<use href="{sprite}#emblem-{key}"></use></svg>',
        key=key,
        sprite=_sprite(families=key not in SUITS),
    )


def _sprite(*, families: bool) -> str:
    return static("games/art/families.svg" if families else "games/art/cards.svg")
