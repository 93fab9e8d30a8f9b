"""Everything that a user can do at a table other than move, for sockets, API and pages alike.

A command is declared here and nowhere else: its message, its REST route, its place in the API's
schema and in a view's `can` all come from the registry.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import RateLimit
from games.bots import LEVELS
from games.common import blocks
from games.common.refusals import Refusal
from games.models import Face, Pace
from games.tables import clocks, inputs
from games.tables import permissions as may
from games.tables.presence import connections, leaving, pausing, sharing
from games.tables.presence.attendance import present_seats
from games.tables.registry import REGISTRY, Sender, command
from games.tables.setup import (
    companions,
    giving_back,
    lost_seats,
    reclocking,
    rematches,
    seating,
    starting,
    table_settings,
    taking_over,
    teams,
    upkeep,
)
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Part, Snapshot, seat_part, shown_part
from games.tables.wire import announcing
from games.tables.wire.presenting import PHRASES

TALK = RateLimit("talk", uses=6, seconds=20)

LEVEL = inputs.Choice(LEVELS)
SEAT = inputs.SeatNumber()
REQUEST = inputs.Number(help="Its `id` in the view's `seat_requests`.")
ANY_SEAT = inputs.SeatNumber(required=False, help="Left out: the lowest free seat.")


def perform(
    table_id: str,
    user_id: int | None,
    command: str,
    fields: Mapping[str, object] | None = None,
    device: str = "",
) -> Snapshot:
    """Carry out a command of docs/socket.md, or raise `Refusal`. `fields` is unchecked JSON."""
    if user_id is None:
        loading.load(table_id)  # For its 404. A visitor never takes the write lock.
        raise Refusal("not_signed_in", _("Log in, or give a name, to play at this table."), 403)
    with transaction.atomic():
        table = upkeep.update(loading.lock(table_id), here=user_id)
        return REGISTRY[command].carry_out(table, user_id, fields or {}, device)


def _terms(table: Snapshot, sent: Mapping[str, Any]) -> Iterable[str]:
    return Part.SETTINGS, Part.RATED


def _named_seats(table: Snapshot, sent: Mapping[str, Any]) -> Iterable[str]:
    return [seat_part(sent[name]) for name in ("seat", "other") if sent.get(name) is not None]


def _whose_leaving(table: Snapshot, sent: Mapping[str, Any]) -> Iterable[str]:
    return Part.STATUS, *map(shown_part, table.shown if table.playing else ())


def _whole_table(table: Snapshot, sent: Mapping[str, Any]) -> Iterable[str]:
    return *_terms(table, sent), *map(seat_part, range(table.rules.seats))


@command(
    "join",
    "Take a seat, or move to a free one",
    may.join,
    {"seat": ANY_SEAT},
    depends_on=_terms,
    open_to_awaited=True,
)
def _join(table: Snapshot, sender: Sender, seat: int | None = None) -> Snapshot:
    table = seating.join(table, sender.user_id, seat, device=sender.device)
    return starting.start_if_gathered(upkeep.update(table, sender.user_id), sender.user_id)


@command(
    "leave",
    "Give up your seat; in play, this resigns",
    may.sit_at_open_table,
    depends_on=_whose_leaving,
    open_to_awaited=True,
)
def _leave(table: Snapshot, sender: Sender) -> Snapshot:
    return leaving.leave(table, sender.seat)


@command(
    "add-player",
    "Seat one more person on your device",
    companions.may_add,
    {
        "name": inputs.Text(required=False, help="Left out: the site makes one up."),
        "face": inputs.Choice(Face.values, required=False),
        "seat": ANY_SEAT,
        "own_device": inputs.Flag(
            required=False, help="This device plays only them, and your others keep your seat."
        ),
    },
    depends_on=_terms,
)
def _add_player(
    table: Snapshot,
    sender: Sender,
    name: str = "",
    face: str = "",
    seat: int | None = None,
    own_device: bool = False,
) -> Snapshot:
    if own_device and sender.seat.device:
        raise Refusal(*companions.HAS_OWN_SEAT)
    device = sender.device if own_device else sender.seat.device
    return seating.add_companion(table, sender.seat, seat, name, face, device)


@command(
    "add-bot",
    "Seat a bot, or change its level (host)",
    may.arrange,
    {"level": LEVEL, "seat": ANY_SEAT},
    depends_on=_named_seats,
)
def _add_bot(table: Snapshot, sender: Sender, level: str, seat: int | None = None) -> Snapshot:
    return seating.add_bot(table, level, seat)


@command(
    "fill",
    "Fill the free seats with bots (host)",
    may.arrange,
    {"level": LEVEL},
    depends_on=lambda table, sent: map(seat_part, table.free_seats),
)
def _fill(table: Snapshot, sender: Sender, level: str) -> Snapshot:
    return seating.fill(table, level)


@command(
    "remove",
    "Remove a bot or a person, or free a reserved seat (host); or remove a player you added",
    may.remove,
    {"seat": SEAT},
    depends_on=_named_seats,
)
def _remove(table: Snapshot, sender: Sender, seat: int) -> Snapshot:
    sitting = table.seats[seat]
    added_by_them = sitting and sitting.companion and sitting.user_id == sender.user_id
    if not added_by_them and (reason := may.arrange(table, sender.seat)):
        raise Refusal(*reason)
    return seating.remove(table, seat)


@command(
    "readmit",
    "Undo a removal (host)",
    may.readmit,
    {"person": inputs.Number(help="Their index in the view's `removed`.")},
    depends_on=lambda table, sent: [Part.REMOVED],
)
def _readmit(table: Snapshot, sender: Sender, person: int) -> Snapshot:
    return seating.readmit(table, person)


@command(
    "swap",
    "Exchange two seats (host)",
    may.arrange,
    {"seat": SEAT, "other": SEAT},
    depends_on=_named_seats,
)
def _swap(table: Snapshot, sender: Sender, seat: int, other: int) -> Snapshot:
    return seating.swap(table, seat, other)


@command("shuffle", "Seat everyone at random (host)", may.arrange, depends_on=_whole_table)
def _shuffle(table: Snapshot, sender: Sender) -> Snapshot:
    return teams.shuffle(table)


@command(
    "balance", "Even out the teams by rating (host)", teams.may_balance, depends_on=_whole_table
)
def _balance(table: Snapshot, sender: Sender) -> Snapshot:
    return teams.balance(table)


@command(
    "settings",
    "Change any of the table's settings; in play, only the clock (host)",
    may.change_settings,
    {name: replace(kind, required=False) for name, kind in table_settings.FIELDS.items()},
    depends_on=lambda table, sent: [Part.SETTINGS],
    strict=True,
)
def _settings(table: Snapshot, sender: Sender, **changes: Any) -> Snapshot:
    if table.playing:
        return reclocking.change_clock(table, changes)
    return seating.change_settings(table, table.settings.changed(**changes))


@command(
    "start",
    "Deal (host)",
    may.start,
    {"away": inputs.SeatNumbers(required=False, help="Refuse if anyone but these is away.")},
    depends_on=_whole_table,
)
def _start(table: Snapshot, sender: Sender, away: Collection[int] | None = None) -> Snapshot:
    if away is not None:
        accounted_for = {*away, *present_seats(table), sender.seat.number}
        if any(person.number not in accounted_for for person in table.people):
            detail = _("Someone has just gone away. Look at the table, then start again.")
            raise Refusal("seat_away", detail, 409)
    return starting.begin_locked(table)


@command(
    "pace", "Set how fast bots move", may.sit_at_open_table, {"pace": inputs.Choice(Pace.values)}
)
def _pace(table: Snapshot, sender: Sender, pace: str) -> Snapshot:
    if pace == table.pace:
        return table
    settled = table.playing or not table.origin.has_host
    if pace == Pace.INSTANT and settled and len(table.people) > 1:
        detail = _("The others could not follow bots that fast. Choose another pace.")
        raise Refusal("too_quick", detail, 409)
    return record_change(table, pace=pace)


@command("skip", "Alone with bots: have them play at once, until your turn", may.skip)
def _skip(table: Snapshot, sender: Sender) -> Snapshot:
    if table.awaited or table.skipping:
        return table
    return record_change(table, skipped_from=table.moves)


@command(
    "face", "Choose the face you show", may.sit_at_open_table, {"face": inputs.Choice(Face.values)}
)
def _face(table: Snapshot, sender: Sender, face: str) -> Snapshot:
    return seating.choose_face(table, sender.seat, face)


@command("extend", "Add a minute to make a claim", may.extend)
def _extend(table: Snapshot, sender: Sender) -> Snapshot:
    deadline = table.deadline and table.deadline + clocks.CLAIM_EXTENSION
    return record_change(table, deadline=deadline, extended=True)


@command("pause", "Pause the game; where that takes everyone, ask for it or agree", may.pause)
def _pause(table: Snapshot, sender: Sender) -> Snapshot:
    return pausing.ask(_attended(table, sender), sender.seat)


@command("resume", "End a pause, or turn down a request for one", may.resume)
def _resume(table: Snapshot, sender: Sender) -> Snapshot:
    return pausing.resume(_attended(table, sender), sender.seat)


def _attended(table: Snapshot, sender: Sender) -> Snapshot:
    """A call to the API may find the table resting, whose turn must first get that time back."""
    is_here = sender.seat.number in present_seats(table)
    return table if is_here else connections.visit(table.id, sender.user_id, sender.device)


@command(
    "hand-over",
    "Turn your device to one of its seats, or give an absent player's seat to a bot",
    sharing.may_hand_over,
    {"seat": SEAT},
)
def _hand_over(table: Snapshot, sender: Sender, seat: int) -> Snapshot:
    return sharing.hand_over(table, sender.seat, seat)


@command(
    "bring-here",
    "Play on this device a seat of your account whose own device has gone",
    sharing.may_bring_here,
    {"seat": SEAT},
)
def _bring_here(table: Snapshot, sender: Sender, seat: int) -> Snapshot:
    return sharing.bring_here(table, sender.seat, sender.device, seat)


@command(
    "take-over",
    "Take a bot's seat in mid-game, where the host allows it",
    taking_over.may_take_over,
    {"seat": inputs.SeatNumber(required=False, help="Left out: where a person is most wanted.")},
)
def _take_over(table: Snapshot, sender: Sender, seat: int | None = None) -> Snapshot:
    return taking_over.take_over(table, sender.user_id, seat)


@command("ask-for-seat", "Ask to have a guest's seat back", lost_seats.may_ask, {"seat": SEAT})
def _ask_for_seat(table: Snapshot, sender: Sender, seat: int) -> Snapshot:
    return giving_back.ask(table, sender.user_id, seat)


@command("give-seat", "Agree to give a seat back", lost_seats.may_give, {"request": REQUEST})
def _give_seat(table: Snapshot, sender: Sender, request: int) -> Snapshot:
    return giving_back.agree(table, sender.seat, request)


@command("refuse-seat", "Refuse to give a seat back", lost_seats.may_refuse, {"request": REQUEST})
def _refuse_seat(table: Snapshot, sender: Sender, request: int) -> Snapshot:
    return giving_back.refuse(table, request)


@command("return", "Take your seat back from a bot", may.come_back)
def _return(table: Snapshot, sender: Sender) -> Snapshot:
    return leaving.take_back(table, sender.seat)


@command("take-win", "Win, once every opponent has resigned", may.take_win)
def _take_win(table: Snapshot, sender: Sender) -> Snapshot:
    return leaving.take_win(table, sender.seat)


@command("rematch", "Open or join the rematch, which `rematch` then names", may.rematch)
def _rematch(table: Snapshot, sender: Sender) -> Snapshot:
    return rematches.accept(table, sender.seat, sender.user_id)


@command("say", "Say one of the phrases", may.say, {"phrase": inputs.Choice(PHRASES)})
def _say(table: Snapshot, sender: Sender, phrase: str) -> Snapshot:
    if wait := TALK.spend(f"{table.id}:{sender.user_id}"):
        detail = _("That is a lot of talk. Wait a few seconds.")
        raise Refusal("too_chatty", detail, 429, retry_after=wait)
    unheard = blocks.kept_from([sender.user_id])
    said = {"seat": sender.seat.number, "phrase": phrase, "text": PHRASES[phrase]}
    announcing.announce_to_table(table, {"type": "said", **said}, besides=unheard)
    return table


COMMANDS = tuple(REGISTRY)
