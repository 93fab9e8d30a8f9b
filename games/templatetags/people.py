from typing import Any

from django import template

from accounts.models import User
from games.friends import challenges, follows
from games.moderation.cases import Desk
from games.moderation.forms import ban_state, name_state

register = template.Library()
register.filter(challenges.may_challenge)
register.filter(ban_state)
register.filter(name_state)


@register.inclusion_tag("friends/actions.html", takes_context=True)
def player_actions(context: template.Context, player: User, table: object = None) -> dict[str, Any]:
    """Challenge, follow, block and report, as far as each would be allowed."""
    request = context["request"]
    me = request.user if request.user.is_authenticated else None
    return {
        "request": request,
        "player": player,
        "table": table,
        "may_challenge": me and challenges.may_challenge(me, player),
        "may_follow": me and follows.may_follow(me, player),
        "following": me and me.follows.filter(followed=player).exists(),
        "blocked": me and me.blocks.filter(blocked=player).exists(),
    }


@register.simple_tag
def friends_online(user: object) -> list[User]:
    if not (isinstance(user, User) and user.has_page):
        return []
    return [friend.user for friend in follows.friends_of(user) if friend.online]


@register.simple_tag
def reports_waiting(moderator: User) -> int:
    return Desk(moderator).waiting()
