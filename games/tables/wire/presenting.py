"""A table as one user may see it. Every card in it has come through the engine's views."""

import time
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import cast

from django.utils.translation import get_language

from games import bots, engine
from games.common.refusals import Reason
from games.common.wording import all_translated
from games.engine.messages import gettext as _
from games.models import History, MadeBy, Status
from games.models.tables import TIME_TO_APPEAR
from games.tables import pacing
from games.tables.outcome import judging, results, verdicts
from games.tables.permissions import open_commands, open_to_awaited
from games.tables.presence.attendance import present_seats
from games.tables.setup import lost_seats, newcomers
from games.tables.state.snapshots import Occupant, Snapshot
from games.tables.wire import types

ASKS_KEPT: dict[str, int] = {History.RECENT: 3, History.LAST: 1}
PHRASES: dict[str, str] = {
    "hello": _("Hello!"),
    "good-luck": _("Good luck!"),
    "nice-one": _("Nice one!"),
    "oops": _("Oops!"),
    "thanks": _("Thank you!"),
    "back-soon": _("Back in a moment."),
    "good-game": _("Good game!"),
    "smile": "😄",
    "wow": "😮",
    "hmm": "🤔",
    "clap": "👏",
    "fish": "🐟",
}

_MOVES = (engine.Asked, engine.Claimed, engine.Passed)  # Each move causes one of these.


def table_view(
    table: Snapshot, user_id: int | None, present: list[int] | None = None, device: str = ""
) -> types.View:
    """The whole view, as docs/socket.md has it, in the active language."""
    me = table.seat_played_by(user_id, device)
    view: types.View = {
        **table_fields(table, me),
        **position_fields(table, me),
        **askable_field(table, me),
        **pace_fields(table),
        **outsider_fields(table, user_id, _turned_away(table, user_id)),
        **rules_field(table),
        "log": latest_events(table, _remembered(table.events, table.history), me),
        "present": present_seats(table) if present is None else present,
        "phrases": PHRASES,
    }
    return all_translated(view)


def rules_field(table: Snapshot) -> types.RulesField:
    """In the active language."""
    return {"rules": _rules_in(get_language(), table.rules)}


@lru_cache(maxsize=128)
def _rules_in(language: str | None, rules: engine.Rules) -> types.Rules:
    """Naming every card takes longer than all the rest of a view."""
    return all_translated(cast("types.Rules", engine.rules_to_json(rules)))


def _turned_away(table: Snapshot, user_id: int | None) -> Reason | None:
    if user_id is None or not newcomers.has_room(table):
        return None
    return newcomers.turned_away(table, [user_id]).get(user_id)


def outsider_fields(
    table: Snapshot, user_id: int | None, refused: Reason | None
) -> types.OutsiderFields:
    """How the view differs from any watcher's, for one who is awaited or would be refused."""
    fields: types.OutsiderFields = {}
    if kept := table.seat_kept_for(user_id):
        fields |= {"reserved_seat": kept.number, "can": open_to_awaited(table, kept)}
    if refused:
        fields["no_seat"] = {"code": refused.code, "detail": refused.detail}
        fields["can"] = [name for name in fields.get("can", ()) if name != newcomers.way_in(table)]
        if refused is newcomers.HAD_A_SEAT and lost_seats.may_ask_again(table, user_id):
            fields["can"].append("ask-for-seat")
    return fields


def position_fields(table: Snapshot, me: Occupant | None) -> types.PositionFields:
    """What any move can change."""
    seat = me.number if me else None
    state = table.state or engine.State.before_deal(table.rules)
    fields = cast("types.Cards", engine.view_to_json(engine.view_of(state, seat)))
    if not table.playing:
        winners = results.winners(table.result) if table.result else []
        fields |= {"turn": None, "legal": {}, "winners": winners}
    elif table.paused or (me and me.resigned):
        fields["legal"] = {}
    return {
        **fields,
        "seq": table.seq,
        "status": table.status,
        "moves": table.moves,
        "rating_warning": _rating_warning(table, me),
        "can": open_commands(table, me),
        **clock_fields(table.deadline),
    }


def askable_field(table: Snapshot, me: Occupant | None) -> types.AskableField:
    if not (me and table.playing and table.state) or me.resigned:
        return {"askable": None}
    asks = engine.asks_to_json(engine.view_of(table.state, me.number))
    return {"askable": cast("types.LegalAsks | None", asks)}


def pace_fields(table: Snapshot) -> types.PaceFields:
    return {"tempo": pacing.tempo(table), "skipping": table.skipping}


def clock_fields(deadline: datetime | None) -> types.Clock:
    return {
        "deadline": round(deadline.timestamp() * 1000) if deadline else None,
        "now": round(time.time() * 1000),
    }


def table_fields(table: Snapshot, me: Occupant | None) -> types.TableFields:
    """The settings, the players and the result."""
    host = table.seat_of(table.host_id)
    kept = {s.number: types.Awaited(name=s.name, face=s.face or None) for s in table.reserved}
    most_people = len(table.shown) + len(table.free_seats)
    hosting = me is not None and me.user_id == table.host_id
    offer = _rematch_offer(table, me)
    return {
        "id": table.id,
        "variant": table.rules.variant.name,
        "seats": table.rules.seats,
        "options": table.rules.options,
        "players": [_player(table, seat) if seat else None for seat in table.seats],
        "ratings": [_rating(table, seat) if seat else None for seat in table.seats],
        "origin": table.origin,
        "host": host.number if host else None,
        "device_seats": [seat.number for seat in table.sharing(me)] if me else [],
        "private": table.private,
        "turn_seconds": table.turn_seconds,
        "history": table.history,
        "pace": table.pace,
        "rated": table.rated,
        "pool": table.pool,
        "unrated_reason": table.unrated_reason or None,
        "practice": table.practice,
        "coach": table.coach_allowed and me is not None,
        "result": _result(table, me),
        "paused": _paused(table),
        "seat_requests": _seat_requests(table, me),
        "pause_request": _pause_request(table),
        "settings": table.settings.as_json(),
        "turn_seconds_if_joined": table.settings.clock(most_people, table.rated),
        "reserved": [kept.get(number) for number in range(table.rules.seats)],
        "reserved_seat": None,
        "removed": [{"name": person.name} for person in table.removed if hosting],
        "starts_itself": table.starts_itself and table.status == Status.WAITING,
        "appear_by": _appear_by(table),
        "no_seat": None,
        "may_challenge": _may_challenge(table, table.seat_of(me.user_id) if me else None),
        "rematch": table.rematch_id if offer else None,
        "rematch_offer": offer,
    }


def _seat_requests(table: Snapshot, me: Occupant | None) -> list[types.SeatRequest]:
    given = (each for each in table.seat_requests if each.given)
    return [
        {
            "id": each.id,
            "seat": each.seat,
            "name": each.name,
            "given": each.given,
            "may_agree": bool(me and not each.given and lost_seats.is_asked(table, me, each)),
        }
        for each in (*lost_seats.waiting(table), *given)
    ]


def _paused(table: Snapshot) -> types.Paused | None:
    if not ((pause := table.pause) and pause.since):
        return None
    return {
        "by": list(pause.by),
        "waiting_for": list(pause.awaited),
        "since": round(pause.since.timestamp() * 1000),
        "seconds_left": None if pause.seconds_left is None else round(pause.seconds_left),
    }


def _pause_request(table: Snapshot) -> types.PauseRequest | None:
    if table.pause is None or table.paused:
        return None
    return {"by": list(table.pause.by), "waiting_for": list(table.pause.awaited)}


def _appear_by(table: Snapshot) -> int | None:
    if table.status != Status.WAITING or table.origin not in TIME_TO_APPEAR:
        return None
    return round((table.created_at + TIME_TO_APPEAR[table.origin]).timestamp() * 1000)


def _may_challenge(table: Snapshot, me: Occupant | None) -> list[int]:
    accounts = [each for each in table.people if each.kind == "person" and each.username]
    if table.result is None or me is None or me not in accounts:
        return []
    others = (each for each in accounts if each is not me)
    return [each.number for each in others if {me.user_id, each.user_id} not in table.apart]


def _rematch_offer(table: Snapshot, me: Occupant | None) -> types.RematchOffer | None:
    if (new := table.rematch_shown_to(me)) is None:
        return None
    if me and me.user_id in new.seated:
        return "waiting" if new.status == Status.WAITING else "playing"
    return "join" if me and new.has_seat_for(me) else "watch"


def event_fields(events: Iterable[engine.Event], me: Occupant | None) -> list[types.Event]:
    visible = engine.visible_events(events, me.number if me else None)
    return cast("list[types.Event]", [engine.event_to_json(event) for event in visible])


def latest_events(
    table: Snapshot, events: Sequence[engine.Event], me: Occupant | None
) -> list[types.Event]:
    """The last `events` of a table, with what the engine cannot know: who made moves, who won."""
    fields = event_fields(events, me)
    moves = [told for told, event in zip(fields, events, strict=True) if isinstance(event, _MOVES)]
    for move, made_by in zip(reversed(moves), reversed(table.makers), strict=False):
        seat = table.seats[move["seat"]]
        if seat and seat.user_id is not None and made_by != MadeBy.PERSON:
            move["made_by"] = made_by
    if table.result and events and isinstance(events[-1], engine.Ended):
        fields[-1]["winners"] = results.winners(table.result)
    return fields


def _remembered(events: Sequence[engine.Event], history: str) -> Sequence[engine.Event]:
    asks = [index for index, event in enumerate(events) if isinstance(event, engine.Asked)]
    kept = ASKS_KEPT.get(history)
    return events[asks[-kept] :] if kept and len(asks) >= kept else events


def _result(table: Snapshot, me: Occupant | None) -> types.Result | None:
    if table.result is None:
        return None
    names = [seat.name for seat in table.occupants]
    reader = me.number if me and len(table.sharing(me)) == 1 else None  # Or "you" is several.
    verdict = verdicts.tell(table.rules, table.result, names, reader)
    return {**cast("types.Result", table.result), "verdict": verdict}


def _rating_warning(table: Snapshot, me: Occupant | None) -> types.RatingWarning | None:
    """Once a bot has someone's seat in a rated game, or a move has been made for them."""
    if me is None or me.resigned or me.took_over_from or not (table.playing and table.rated):
        return None
    if not (me.stand_in or MadeBy.TIMEOUT in table.makers or MadeBy.BOT in table.makers):
        return None
    movers = (event.seat for event in table.events if isinstance(event, _MOVES))
    mine = [move for move in zip(movers, table.makers, strict=True) if move[0] == me.number]
    helped = me.stand_in or any(by != MadeBy.PERSON for _seat, by in mine)
    if not helped or me.number in judging.won_by_resignation(table):
        return None
    capped = bool(judging.mostly_made_for(mine))
    return verdicts.rating_warning(capped=capped, teams=table.rules.teams)


def _rating(table: Snapshot, seat: Occupant) -> types.SeatRating | None:
    if seat.level and table.status == Status.WAITING:
        value = round(bots.bot_rating(table.rules.variant.name, seat.level))
        return {"value": value, "provisional": False}
    if seat.rating is None:
        return None
    return {"value": seat.rating.value, "provisional": seat.rating.provisional}


def _player(table: Snapshot, seat: Occupant) -> types.SeatedPlayer:
    account = table.seat_of(seat.user_id) if seat.companion else None
    return {
        "name": seat.name,
        "username": seat.username,
        "kind": seat.kind,
        "level": seat.level,
        "stand_in": seat.stand_in,
        "resigned": seat.resigned,
        "busy": seat.busy,
        "face": seat.face or None,
        "added_by": account.number if account else None,
        "own_device": bool(seat.device),
    }
