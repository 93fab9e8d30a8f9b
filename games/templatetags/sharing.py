"""The tags in a page's head that chat apps read."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.translation import get_language

from accounts.models import User
from games.models import Club, Game
from games.puzzles.presenting import PosedPuzzle
from games.sharing import previews, replay_previews
from games.sharing.previews import Preview
from games.sharing.views import SITE_PICTURE

register = template.Library()
register.filter("may_be_embedded", replay_previews.is_public)


@register.filter
def replay_preview(game: Game, move: str = "") -> Preview:
    return replay_previews.of_replay(game, replay_previews.move_asked_for(move, game))


@register.filter
def puzzle_preview(puzzle: PosedPuzzle, own: bool) -> Preview:
    return previews.of_puzzle(puzzle, own=own)


@register.filter
def player_preview(player: User, boards: list[dict[str, Any]]) -> Preview:
    return previews.of_player(player, [board["standing"] for board in boards])


@register.filter
def club_preview(club: Club) -> Preview:
    return previews.of_club(club)


@register.filter
def invitation_preview(club: Club) -> Preview:
    return previews.of_invitation(club)


@register.inclusion_tag("sharing/tags.html")
def preview_tags(request: HttpRequest, preview: Preview) -> dict[str, object]:
    """A picture's address changes with what it shows, because chat apps keep it by its address."""
    picture = static(SITE_PICTURE)
    if preview.picture:
        query = urlencode({"language": get_language(), "v": preview.picture.digest[:8]})
        picture = f"{preview.picture_path}?{query}"
    return {
        "title": preview.title,
        "text": preview.text,
        "address": request.build_absolute_uri(preview.path or None),
        "picture": request.build_absolute_uri(picture),
        "shows": preview.picture and preview.title,
    }
