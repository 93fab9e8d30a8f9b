"""What the home page shows. Each feature gives its own part, in a fixed number of queries."""

from accounts.models import User
from games.clubs import nights
from games.engine import VARIANTS
from games.lobby import habits, listings
from games.matchmaking import company, tickets, waiting_list
from games.puzzles import choosing, scoring
from games.ratings import ratings

TABLES_SHOWN = 4  # With more, the last place goes to a link to the rest.


def for_a_visitor(last_level: str) -> dict[str, object]:
    others = _others_are_online(None)
    return _choices("", last_level) | {"others_online": others, "people_lead": others}


def for_a_player(user: User, last_level: str) -> dict[str, object]:
    """`last_level` serves until they have finished their usual game against bots."""
    usual = habits.usual(habits.latest_games(user.pk))
    game, level = (usual.rules.variant.name, usual.level) if usual else ("", "")
    tables, rating = listings.tables_of(user.pk), ratings.latest(user.pk, game)
    shown = len(tables) if len(tables) <= TABLES_SHOWN else TABLES_SHOWN - 1
    others, closed = _others_are_online(user), tickets.why_not(user)
    return _choices(game, level or last_level) | {
        "others_online": others,
        "people_lead": others and not closed,
        "queue_closed": closed,
        "usual": usual,
        "yours": tables[:shown],
        "more": tables[shown:],
        "more_turns": sum(listing.my_turn for listing in tables[shown:]),
        "daily": scoring.standing(user, choosing.today()),
        "rating": rating,
        "rated_at": rating and VARIANTS[rating.variant],
        "night": nights.next_of(user),
    }


def _choices(usual_game: str, level: str) -> dict[str, object]:
    games = sorted(VARIANTS.values(), key=lambda each: (each.name != usual_game, not each.headline))
    return {"variants": games, "last_level": level}


def _others_are_online(user: User | None) -> bool:
    seen = company.current().count_for(user.pk if user else None)
    return bool(seen or waiting_list.people_to_play(user))
