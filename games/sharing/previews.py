"""What a chat app shows for a link to a puzzle, a player or a club. Replays have their own module.

A preview is the same for whoever asks, and is worked out afresh each time, so it can hold nothing
that has since been changed or made private.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from accounts import entry
from accounts.models import User
from games.common.wording import translated
from games.engine import VARIANTS, Variant
from games.engine.messages import all_of
from games.models import CURRENT_ROLES, Club
from games.puzzles.presenting import PosedPuzzle
from games.ratings.board_views import POOL_TITLES
from games.ratings.leaderboards import Standing
from games.sharing.pictures import Picture, Row, Words

RATINGS_SHOWN = 4
_ANY_HAND = ("7C", "7H", "JS", "QD", "KH")


class Preview(NamedTuple):
    title: str
    text: str
    #: With none, it has the picture that the whole site shares.
    picture: Picture | None = None
    picture_path: str = ""
    #: The page's lasting address, if that is not the one that was asked for.
    path: str = ""


def picture(heading: Words, **parts: Any) -> Picture:
    return Picture(settings.SITE_NAME, get_language(), heading, **parts)


def cover(variant: Variant) -> tuple[str, ...]:
    """Cards that stand for a game: the last set or book of its deck."""
    return list(variant.deck.groups.values())[-1].cards


def of_nothing() -> Preview:
    """For what is private, and for all of a site that is not open to everyone."""
    text = _(
        "Play Go Fish, Russian Fish and their relatives with friends or bots. "
        "Free, with no adverts."
    )
    return Preview(settings.SITE_NAME, text)


def of_puzzle(puzzle: PosedPuzzle, *, own: bool = False) -> Preview:
    """The question and the solver's hand. A posed puzzle does not hold its answer."""
    if own or not entry.open_to_all():
        return of_nothing()
    game = translated(VARIANTS[puzzle["view"]["variant"]].title)
    above = _("%(game)s puzzle") % {"game": game}
    title, question = translated(puzzle["title"]), translated(puzzle["question"])
    return Preview(
        f"{title} · {above}",
        question,
        picture(
            Words(title), above=above, below=question, cards=tuple(puzzle["view"]["hand"] or ())
        ),
        reverse("puzzle-picture", args=[puzzle["id"]]),
        reverse("puzzle", args=[puzzle["id"]]),
    )


def of_player(player: User, standings: Sequence[Standing]) -> Preview:
    if not (player.has_page and entry.open_to_all()):
        return of_nothing()
    rows = tuple(map(_rating, standings[:RATINGS_SHOWN]))
    joined = _("Joined in %(month)s") % {
        "month": date_format(player.date_joined, "YEAR_MONTH_FORMAT")
    }
    text = _("The ratings and games of %(name)s.") % {"name": player.username}
    if rows:
        ratings = all_of(f"{row.name.text} {row.figure} ({row.note.lower()})" for row in rows)
        text = f"{text} {translated(ratings)}."
    drawn = picture(
        Words(player.username),
        above=_("Bot") if player.is_bot else "",
        below=joined,
        rows=rows,
        cards=cover(VARIANTS[standings[0].variant]) if standings else _ANY_HAND,
    )
    return Preview(player.username, text, drawn, reverse("player-picture", args=[player.username]))


def _rating(standing: Standing) -> Row:
    game = translated(VARIANTS[standing.variant].title)
    note = str(POOL_TITLES[standing.pool])
    if standing.provisional:
        note = f"{note}, {_('provisional')}"
    return Row(Words(game), note, str(standing.rating))


def of_club(club: Club) -> Preview:
    if not (club.public and entry.open_to_all()):
        return of_nothing()
    count = club.members.filter(role__in=CURRENT_ROLES).count()
    size = ngettext("A club with %(count)s member.", "A club with %(count)s members.", count)
    size %= {"count": count}
    variant = VARIANTS.get(club.house_rules.get("variant"))
    drawn = picture(
        Words(club.name, _("Come and play")),
        above=translated(variant.title) if variant else "",
        below=size,
        cards=cover(variant) if variant else _ANY_HAND,
    )
    return Preview(
        club.name, f"{size} {_why_join()}", drawn, reverse("club-picture", args=[club.pk])
    )


def of_invitation(club: Club) -> Preview:
    """A private club's does not name it, since links get passed on."""
    preview = of_club(club)
    return preview if preview.picture else Preview(_("You are invited to a club"), _why_join())


def _why_join() -> str:
    return _("Join to play at the club’s nights and get a place on its ladder.")
