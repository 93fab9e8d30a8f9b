"""A score sheet's JSON form. This checks its shape, and `checking` what it says."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.engine import (
    Action,
    Ask,
    Asked,
    Card,
    Claim,
    Claimed,
    Holders,
    InvalidSetup,
    MalformedAction,
    RefusedReplay,
    Replay,
    Rules,
    action_from_json,
    action_to_json,
)
from games.engine.cards import standard_spelling
from games.engine.errors import quoted
from games.engine.messages import gettext as _
from games.engine.replay import FORMAT, rules_from_json


class Entry(NamedTuple):
    """A move, with what the table heard of its outcome."""

    action: Action
    hit: bool = False
    actual: Holders = ()  # who turned out to have a claim's cards


@dataclass(frozen=True)
class Sheet:
    rules: Rules
    first: int | None
    entries: tuple[Entry, ...]
    hands_at_end: tuple[tuple[Card, ...], ...]  # by seat; any of them may be incomplete
    names: tuple[str, ...]  # by seat; empty where none was given


def is_sheet(data: object) -> bool:
    return isinstance(data, Mapping) and "seats" in data and data.get("hands") is None


def sheet_from_json(data: Mapping[str, Any]) -> Sheet:
    """Raises `RefusedReplay` at the first thing that is not a score sheet's."""
    try:
        rules = rules_from_json(data, data.get("seats"))
    except InvalidSetup as error:
        raise RefusedReplay(error.message) from None
    if not rules.teams:
        raise RefusedReplay(
            _("Only a team game can be told from a score sheet. This one needs its hands.")
        )
    first, written = data.get("first"), data.get("actions", [])
    if first is not None and not _is_seat(first, rules):
        raise RefusedReplay('"first" must be the seat number of the first player.')
    if not isinstance(written, list):
        raise RefusedReplay('"actions" must be a list of moves.')
    entries = []
    for index, item in enumerate(written):
        try:
            entries.append(_entry(item, rules))
        except MalformedAction as error:
            raise RefusedReplay(error.message, index) from None
    at_end = _hands_at_end(data.get("hands_at_end"), rules)
    return Sheet(rules, first, tuple(entries), at_end, player_names(data, rules.seats))


def player_names(data: Mapping[str, Any], seats: int) -> tuple[str, ...]:
    """From a score sheet or a replay."""
    players = data.get("players")
    if players is None or players == []:
        return ("",) * seats
    if isinstance(players, list) and len(players) == seats:
        names = [each.get("name") if isinstance(each, Mapping) else each for each in players]
        if all(name is None or isinstance(name, str) for name in names):
            return tuple(" ".join((name or "").split()) for name in names)
    raise RefusedReplay(f'"players" must list {seats} players, each like {{"name": "Ann"}}.')


def sheet_to_json(replay: Replay) -> dict[str, Any]:
    """What a scorer at this team game would have written."""
    rules, steps = replay.rules, list(replay.steps())
    actions = []
    for action, step in zip(replay.actions, steps[1:], strict=True):
        written, event = action_to_json(action), step.events[0]
        if isinstance(event, Asked):
            written["hit"] = bool(event.cards)
        elif isinstance(event, Claimed) and event.outcome != "right":
            written["actual"] = dict(event.actual)
        actions.append(written)
    hands = steps[-1].state.hands
    return {
        "format": FORMAT,
        "rules_version": rules.version,
        "variant": rules.variant.name,
        "options": rules.options,
        "seats": rules.seats,
        "first": replay.deal.first,
        "actions": actions,
        **({"hands_at_end": list(map(list, hands))} if any(hands) else {}),
    }


def _entry(item: Any, rules: Rules) -> Entry:
    action = action_from_json(item)
    if not _is_seat(action.seat, rules):
        raise MalformedAction(f"The seats are 0 to {rules.seats - 1}, not {quoted(action.seat)}.")
    if isinstance(action, Ask):
        if not isinstance(item.get("hit"), bool):
            raise MalformedAction('Say how the ask went: "hit" is true or false.')
        return Entry(action, hit=item["hit"])
    if isinstance(action, Claim):
        return Entry(action, actual=_actual(item.get("actual"), action, rules))
    return Entry(action)


def _actual(written: object, claim: Claim, rules: Rules) -> Holders:
    if written is None:
        return claim.holders
    if isinstance(written, Mapping) and all(_is_seat(seat, rules) for seat in written.values()):
        actual = tuple((standard_spelling(str(card)), seat) for card, seat in written.items())
        if sorted(card for card, _seat in actual) == sorted(card for card, _seat in claim.holders):
            return actual
    raise MalformedAction('"actual" must give a seat number for every card of the claim.')


def _hands_at_end(written: object, rules: Rules) -> tuple[tuple[Card, ...], ...]:
    if written is None or written == []:
        return ((),) * rules.seats
    seats = [str(seat) for seat in range(rules.seats)]
    if isinstance(written, Mapping) and set(written) <= set(seats):
        written = [written.get(seat, []) for seat in seats]
    if not (
        isinstance(written, list)
        and len(written) == rules.seats
        and all(isinstance(hand, list) for hand in written)
    ):
        raise RefusedReplay(
            f'"hands_at_end" must have a list of cards for each of {len(seats)} seats.'
        )
    return tuple(tuple(_card(card, rules) for card in hand) for hand in written)


def _card(written: object, rules: Rules) -> Card:
    card = standard_spelling(written) if isinstance(written, str) else ""
    if card not in rules.deck.group_of:
        raise RefusedReplay(f'{quoted(written)} in "hands_at_end" is not a card in this game.')
    return card


def _is_seat(value: object, rules: Rules) -> bool:
    return type(value) is int and 0 <= value < rules.seats
