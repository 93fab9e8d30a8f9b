"""A busy site in seconds: a few games are played through the services, and their rows copied."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import count
from random import Random
from typing import NamedTuple

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from benchmarks.load.moves import choose_move
from games import engine, review
from games.clubs import clubs
from games.models import Action, Figures, Game, Rating, RatingChange, Result, Seat, Table
from games.models.clubs import ClubGame, ClubResult, Member, Season, Standing
from games.models.puzzles import PuzzleSource
from games.models.tables import new_table_id
from games.puzzles.mining import LATEST_GAMES, LATEST_OWN_GAMES
from games.tables.inputs import MAX_TURN_SECONDS
from games.tables.setup import opening, starting
from games.tables.setup.table_settings import TableSettings

RULES = engine.rules_for("russian-fish", 6)
PASSWORD = "a long enough password"
ORIGINALS = 20
VISITORS = 300
GAMES_WITH_LOGS = 2000  # The veteran's newest. Only these can be exported.
LONG_GAME = 1400
CLUB_MEMBERS, CLUB_GAMES = 500, 5000
LADDERS = {"club-confirm": (500, 5000), "club-recount": (10_000,)}
_names = (f"player{number}" for number in count())


class Person(NamedTuple):
    name: str
    session: str


class Seeded(NamedTuple):
    table_id: str
    people: Sequence[Person]


class BigClub(NamedTuple):
    id: str
    people: list[Person]  # the owner, and then two members
    members: list[int]  # the ids of those three
    oldest_game: int
    its_players: list[int]


@dataclass
class Site:
    tables: list[Seeded]
    endgames: list[Seeded]  # each a claim from its end
    bot_tables: list[Seeded]
    visitors: list[Person]
    veteran: Person
    long_game: str
    club: str  # the veteran's
    ladders: dict[int, BigClub]  # by their number of games


@transaction.atomic
def seed(options: argparse.Namespace) -> Site:
    random, endgames = Random(0), options.tables // 8
    users = _users(6)
    middles = [_table(users, *_game(random, options.moves)) for _ in range(ORIGINALS)]
    games = [_game(random) for _ in range(ORIGINALS)]
    ends = [_table(users, deal, actions[:-1]) for deal, actions in games]
    with_bots = _table([users[0], *["hard"] * 5], games[0][0], [])
    site = Site(
        tables=_copy_tables(middles, options.tables - endgames),
        endgames=_copy_tables(ends, endgames),
        bot_tables=_copy_tables([with_bots], options.bot_tables, people=1),
        visitors=log_in(_users(VISITORS, make_password(PASSWORD))),
        veteran=log_in(users[:1])[0],
        long_game=_table(users, *_game(random, dawdling=LONG_GAME)),
        club=_big_club([users[0], *_users(CLUB_MEMBERS - 1)], CLUB_GAMES, random),
        ladders={games: _club_with_a_ladder(games) for games in _ladders_for(options.scenarios)},
    )
    Table.objects.filter(pk__in=[*middles, *ends, with_bots]).delete()
    _copy_games([_table(users, *game) for game in games], users, options.games)
    # A site that has been running has no old games left to review, or to search for puzzles.
    Game.objects.update(review_version=review.VERSION)
    latest = Game.objects.order_by("-finished_at").values_list("pk", flat=True)[:LATEST_GAMES]
    PuzzleSource.objects.bulk_create(PuzzleSource(id=game, game_id=game) for game in latest)
    return site


def finish_a_game(random: Random) -> str:
    users = User.objects.bulk_create(
        User(username=f"reviewed{random.getrandbits(32):x}") for _ in range(6)
    )
    return _table(users, *_game(random))


def with_unsearched_games(random: Random) -> Person:
    users = User.objects.bulk_create(User(username=f"learner{seat}") for seat in range(6))
    games = [_table(users, *_game(random)) for _ in range(LATEST_OWN_GAMES)]
    Game.objects.filter(pk__in=games).update(review_version=review.VERSION, private=True)
    return log_in(users[:1])[0]


def _ladders_for(scenarios: Sequence[str]) -> list[int]:
    return [n for name, sizes in LADDERS.items() if {name, "all"} & {*scenarios} for n in sizes]


def _club_with_a_ladder(games: int) -> BigClub:
    from games.clubs import recounting  # The checkout that `--against` names may not have it.

    people = _users(CLUB_MEMBERS)
    season = Season.objects.get(club=_big_club(people, games, Random(games)))
    recounting.ask_for(season.pk)
    recounting.recount_due()
    members = season.club.members.order_by("pk").values_list("pk", flat=True)
    oldest = season.games.earliest("turn")
    players = list(oldest.results.values_list("member", flat=True))
    return BigClub(season.club_id, log_in(people[:3]), list(members[:3]), oldest.pk, players)


def _big_club(people: Sequence[User], count: int, random: Random) -> str:
    club = clubs.found(people[0], "Pond Life", "UTC").club
    season = Season.objects.get(club=club)
    members = Member.objects.bulk_create(Member(club=club, user=user) for user in people[1:])
    Standing.objects.bulk_create(Standing(season=season, member=each, wins=1) for each in members)
    counted = {"season": season, "variant": RULES.variant.name, "status": ClubGame.Status.CONFIRMED}
    games = [ClubGame(**counted) for _ in range(count)]
    for turn, game in enumerate(games, 1):
        game.turn = turn
    ClubGame.objects.bulk_create(games)
    sides = {"side": 0, "score": 5, "outcome": "win"}, {"side": 1, "score": 3, "outcome": "loss"}
    ClubResult.objects.bulk_create(
        ClubResult(game=game, member=member, change=0, **sides[seat % 2])
        for game in games
        for seat, member in enumerate(random.sample(members, 6))
    )
    return club.pk


def _game(
    random: Random, most_moves: int | None = None, dawdling: int = 0
) -> tuple[engine.Deal, list[engine.Action]]:
    """A whole game, or an unfinished start of one. `dawdling` is the least length."""
    deal = engine.shuffled_deal(RULES, random)
    state, actions = engine.start(RULES, deal).state, []
    while state.turn is not None:
        legal = engine.view_to_json(engine.view_of(state, state.turn))["legal"]
        move = choose_move(legal, state.hands, random)
        if len(actions) < dawdling and "ask" in legal:
            move = _stall(state, legal, move, random)
        actions.append(engine.action_from_json(move, state.turn))
        state = engine.apply(state, actions[-1]).state
    if len(actions) <= dawdling:
        return _game(random, most_moves, dawdling)
    if most_moves is not None:
        del actions[random.randint(0, min(most_moves, len(actions) // 2)) :]
    return deal, actions


def _stall(state: engine.State, legal: dict, move: dict, random: Random) -> dict:
    """Ask at random, and claim only just before the rules would stop the game."""
    if state.idle_asks < engine.STALL_LIMIT - 1:
        card, target = (random.choice(legal["ask"][key]) for key in ("wanted", "targets"))
        return {"type": "ask", "target": target, "card": card}
    cards = RULES.deck.groups[legal["claim"]["groups"][0]].cards
    return {"type": "claim", "holders": dict.fromkeys(cards, state.turn)}


def _table(line_up: Sequence[User | str], deal: engine.Deal, moves: Sequence[engine.Action]) -> str:
    settings = TableSettings.checked(
        variant=RULES.variant.name, seats=6, rated=True, turn_seconds=MAX_TURN_SECONDS
    )
    seated = [getattr(who, "pk", who) for who in line_up]
    table = opening.make_table(settings, seated, host=line_up[0])
    starting.begin(table.id, deal, moves)
    # Yesterday's, so that the daily cap on rated games leaves the next one rated.
    Table.objects.filter(pk=table.id).update(started_at=timezone.now() - timedelta(days=1))
    return table.id


def _users(number: int, password: str = "!") -> list[User]:
    return User.objects.bulk_create(
        User(username=next(_names), password=password) for _ in range(number)
    )


def log_in(users: Sequence[User]) -> list[Person]:
    store, until = SessionStore(), timezone.now() + timedelta(days=30)
    backend = {BACKEND_SESSION_KEY: "django.contrib.auth.backends.ModelBackend"}
    people = [Person(user.username, f"{user.pk:032d}") for user in users]
    contents = (
        backend | {SESSION_KEY: str(user.pk), HASH_SESSION_KEY: user.get_session_auth_hash()}
        for user in users
    )
    Session.objects.bulk_create(
        Session(person.session, store.encode(data), until)
        for person, data in zip(people, contents, strict=True)
    )
    return people


def _copy_tables(originals: Sequence[str], number: int, people: int = 6) -> list[Seeded]:
    users = _users(number * people)
    copies = [(new_table_id(), originals[at % len(originals)]) for at in range(number)]
    hosts = users[::people]
    _copy(Table, "id", copies, {"host_id": [host.pk for host in hosts]})
    _copy(Action, "table_id", copies)
    Seat.objects.bulk_create(
        Seat(table_id=table_id, number=seat, user=users[at * people + seat])
        if seat < people
        else Seat(table_id=table_id, number=seat, bot_level="hard")
        for at, (table_id, _) in enumerate(copies)
        for seat in range(6)
    )
    signed_in = log_in(users)
    return [
        Seeded(table_id, signed_in[at * people : (at + 1) * people])
        for at, (table_id, _) in enumerate(copies)
    ]


def _copy_games(originals: Sequence[str], users: Sequence[User], number: int) -> None:
    """One an hour, going back from two days ago, with their ratings and reviews' figures."""
    now = timezone.now()
    figures = {"asks": 20, "hits": 9, "expected_hits": 8.5, "sure_offered": 4, "sure_taken": 3}
    Figures.objects.bulk_create(
        Figures(game_id=game, user=users[0], seat=0, finished_at=now, **figures)
        for game in originals
    )
    copies = [(new_table_id(), originals[at % len(originals)]) for at in range(number)]
    stored = connection.ops.adapt_datetimefield_value
    times = [stored(now - timedelta(hours=48 + at)) for at in range(number)]
    _copy(Table, "id", copies, {"started_at": times, "created_at": times})
    _copy(Seat, "table_id", copies)
    _copy(Action, "table_id", copies[:GAMES_WITH_LOGS])
    _copy(Game, "table_id", copies, {"finished_at": times, "rating_order": [None] * number})
    _copy(Result, "game_id", copies, {"finished_at": times})
    _copy(Figures, "game_id", copies, {"finished_at": times})
    _copy(RatingChange, "game_id", copies, {"played_at": times})
    Rating.objects.filter(user__in=users).update(games=number + len(originals))


def _copy(
    model: type[Model],
    key: str,
    copies: Sequence[tuple[str, str]],
    changes: Mapping[str, Sequence[object]] | None = None,
) -> None:
    """`copies` pairs each new value of `key` with an old one. `changes` has a value for each."""
    meta, quote, changes = model._meta, connection.ops.quote_name, changes or {}
    fields = (field.column for field in meta.concrete_fields if field is not meta.auto_field)
    kept = [quote(column) for column in fields if column != key and column not in changes]
    given = [quote(column) for column in (key, *changes)]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {meta.db_table} ({', '.join(given + kept)})"
            f" SELECT {', '.join(['%s'] * len(given) + kept)}"
            f" FROM {meta.db_table} WHERE {key} = %s",
            [
                (new, *values, old)
                for (new, old), *values in zip(copies, *changes.values(), strict=True)
            ],
        )
