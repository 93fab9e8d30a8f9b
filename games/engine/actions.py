"""What a player can do, and its JSON form."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from .cards import Card, standard_spelling
from .errors import MalformedAction, quoted

Holders: TypeAlias = tuple[tuple[Card, int], ...]


@dataclass(frozen=True, slots=True)
class Ask:
    """Exactly one of `rank` and `card` is given, as the rules' `ask` says."""

    seat: int
    target: int
    rank: str | None = None
    card: Card | None = None

    @property
    def wanted(self) -> str:
        return self.rank or self.card or ""


@dataclass(frozen=True, slots=True)
class Claim:
    seat: int
    holders: Holders

    @classmethod
    def of(cls, seat: int, holders: Mapping[Card, int]) -> "Claim":
        return cls(seat, tuple(holders.items()))


@dataclass(frozen=True, slots=True)
class Pass:
    seat: int
    target: int


Action: TypeAlias = Ask | Claim | Pass


def action_to_json(action: Action) -> dict[str, Any]:
    match action:
        case Ask():
            field = "rank" if action.rank else "card"
            return {
                "seat": action.seat,
                "type": "ask",
                "target": action.target,
                field: action.wanted,
            }
        case Claim():
            return {"seat": action.seat, "type": "claim", "holders": dict(action.holders)}
        case Pass():
            return {"seat": action.seat, "type": "pass", "target": action.target}


def action_from_json(data: object, seat: int | None = None) -> Action:
    """Read an action. A `seat` given here is who is acting, whatever the data says."""
    if not isinstance(data, Mapping):
        raise MalformedAction('A move is an object with a "type": ask, claim or pass.')
    if seat is None:
        seat = _seat(data.get("seat"), 'Say who moves: "seat" is a seat number.')
    kind = data.get("type")
    match kind.strip().lower() if isinstance(kind, str) else None:
        case "ask":
            return _ask(seat, data)
        case "claim":
            return Claim(seat, _holders(data.get("holders")))
        case "pass":
            return Pass(seat, _seat(data.get("target"), _choose("to pass to")))
    instead = "" if kind is None else f", not {quoted(kind)}"
    raise MalformedAction(f'A move needs a "type": ask, claim or pass{instead}.')


def _ask(seat: int, data: Mapping[str, object]) -> Ask:
    target = _seat(data.get("target"), _choose("to ask"))
    rank, card = data.get("rank"), data.get("card")
    if isinstance(rank, str) and rank.strip() and card is None:
        return Ask(seat, target, rank=standard_spelling(rank))
    if isinstance(card, str) and card.strip() and rank is None:
        return Ask(seat, target, card=standard_spelling(card))
    raise MalformedAction('Choose one thing to ask for: a "rank" like "7", or a "card" like "7H".')


def _holders(data: object) -> Holders:
    message = 'Say who has each card: "holders" gives a seat number for every card of the set.'
    if not isinstance(data, Mapping):
        raise MalformedAction(message)
    return tuple(
        (standard_spelling(str(card)), _seat(seat, message)) for card, seat in data.items()
    )


def _seat(value: object, message: str) -> int:
    if type(value) is not int:
        raise MalformedAction(message)
    return value


def _choose(purpose: str) -> str:
    return f'Choose a player {purpose}: "target" is their seat number.'
