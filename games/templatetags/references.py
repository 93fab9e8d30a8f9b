"""Links and forms about a player, which must find them again under any other name."""

from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import User
from games.common.people import WHO, reference

register = template.Library()


@register.simple_tag
def player_url(route: str, player: User, **query: object) -> str:
    given = {name: value for name, value in query.items() if value}
    return f"{reverse(route, args=[player.username])}?{urlencode(given | {WHO: reference(player)})}"


@register.simple_tag
def player_field(player: User) -> str:
    return format_html('<input type="hidden" name="{}" value="{}">', WHO, reference(player))
