"""Tables in known positions, made through the services as users would make them."""

from datetime import timedelta
from random import Random
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games import bots, engine
from games.common.refusals import Refusal
from games.models import MadeBy, Table
from games.tables import commands
from games.tables.play import playing
from games.tables.presence import connections
from games.tables.setup import opening, starting
from games.tables.setup.table_settings import TableSettings
from games.tables.state import cache, loading


class Companion(NamedTuple):
    """In a line-up: someone whom the host adds, on the host's device or on this other one."""

    device: str = ""


def make_users(*names):
    return [User.objects.create_user(name) for name in names]


def open_table(host, variant, seats, bots=(), **settings):
    checked = TableSettings.checked(variant=variant, seats=seats, **settings)
    return opening.create(host, checked, bots)


@transaction.atomic
def connect(socket):
    return connections.connect_locked(loading.lock(socket.table_id), socket)


def disconnect(socket):
    connections.disconnect_all([socket])


def waiting_table(players, variant="go-fish", **settings):
    """`players` is by seat: a user, a `Companion`, a bot's level, or None. Seat 0 hosts."""
    host = players[0]
    # A guest cannot sit down at a rated table, but its host can ask for one with a guest seated.
    rate_later = settings.get("rated") and any(getattr(p, "is_guest", False) for p in players)
    settings |= {"rated": False} if rate_later else {}
    practice = settings.pop("practice", False)
    checked = TableSettings.checked(variant=variant, seats=len(players), **settings)
    table = opening.create(host, checked, practice=practice)
    for seat, player in enumerate(players[1:], 1):
        if isinstance(player, str):
            table = commands.perform(table.id, host.pk, "add-bot", {"level": player, "seat": seat})
        elif isinstance(player, Companion):
            is_new = player.device not in {each.device for each in table.people}
            fields = {"name": f"Kid {seat}", "seat": seat, "own_device": is_new}
            table = commands.perform(table.id, host.pk, "add-player", fields, player.device)
        elif player:
            table = commands.perform(table.id, player.pk, "join", {"seat": seat})
    return commands.perform(table.id, host.pk, "settings", {"rated": True}) if rate_later else table


def started_table(players, variant="go-fish", seed=1, first=0, deal=None, **settings):
    table = waiting_table(players, variant, **settings)
    return starting.begin(table.id, deal or engine.shuffled_deal(table.rules, Random(seed), first))


def make_move(table, action):
    """Play an engine action for whoever has its seat, person or bot."""
    seat, data = table.seats[action.seat], engine.action_to_json(action)
    if not seat.bot_level:
        table = turn_to(table, seat.number)
        return playing.play(table.id, seat.user_id, table.seq, data, seat.device)
    return submit(playing.Move(table.id, table.seq, data, made_by=MadeBy.BOT, seat=action.seat))


def turn_to(table, number):
    """Hand a shared device to the person in this seat."""
    seat = table.seats[number]
    if seat in table.shown:
        return table
    return commands.perform(table.id, seat.user_id, "hand-over", {"seat": number}, seat.device)


def submit(move):
    (outcome,) = playing.play_all([move])
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def any_move(state, random):
    """A quick legal move. It peeks at the cards now and then, so that games are short."""
    view = engine.view_of(state, state.turn)
    rules, moves = state.rules, engine.legal_moves(view)
    holder = {card: seat for seat, hand in enumerate(state.hands) for card in hand}
    for group in moves.claim_groups:
        cards = rules.deck.groups[group].cards
        if all(holder[card] in moves.claim_seats for card in cards):
            return engine.Claim.of(view.seat, {card: holder[card] for card in cards})
    hits = [
        ask
        for ask in engine.legal_asks(view)
        if any(ask.wanted in (card, card[0]) for card in state.hands[ask.target])
    ]
    if hits and random.random() < 0.7:
        return random.choice(hits)
    return bots.fallback_action(view, random)


def play_on(table, moves=None, seed=1):
    """Play so many moves, or to the end."""
    random, stop = Random(seed), None if moves is None else table.moves + moves
    while table.playing and table.moves != stop:
        table = make_move(table, any_move(table.state, random))
        # A test that never commits would cache nothing, and play the whole log again at each move.
        if table.playing:
            cache.store(table)
    if connection.in_atomic_block:
        cache.forget(table.id)
    return table


def finished_table(players, variant="go-fish", seed=1, **settings):
    return play_on(started_table(players, variant, seed, **settings), seed=seed)


def set_clock(table, seconds_left=0):
    """Move the turn's deadline, as if time had passed."""
    deadline = timezone.now() + timedelta(seconds=seconds_left)
    Table.objects.filter(pk=table.id).update(
        deadline=deadline, due_at=deadline, active_at=F("active_at") + timedelta(microseconds=1)
    )
    return loading.load(table.id)
