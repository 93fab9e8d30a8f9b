"""The replay format: one game as a JSON object, read leniently and checked by the rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from .actions import Action, action_from_json, action_to_json
from .cards import Card, standard_spelling
from .deals import Deal
from .errors import EngineError, IllegalAction, InvalidSetup, MalformedAction, quoted
from .play import Step, apply, start, steps
from .state import State
from .variants import RULES_VERSION, Rules, rules_for

FORMAT = 1


class RefusedReplay(EngineError):
    """`action` is the index of the action at fault, or None if the fault lies elsewhere."""

    code = "refused_replay"

    def __init__(self, message: str, action: int | None = None) -> None:
        super().__init__(message)
        self.action = action


@dataclass(frozen=True)
class Replay:
    rules: Rules
    deal: Deal
    actions: tuple[Action, ...] = ()

    def steps(self) -> Iterator[Step]:
        return steps(self.rules, self.deal, self.actions)

    def final_state(self) -> State:
        *_, last = self.steps()
        return last.state


def replay_to_json(replay: Replay) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "rules_version": replay.rules.version,
        "variant": replay.rules.variant.name,
        "options": replay.rules.options,
        **deal_to_json(replay.deal),
        "actions": [action_to_json(action) for action in replay.actions],
        "result": _result(replay.final_state()),
    }


def deal_to_json(deal: Deal) -> dict[str, Any]:
    return {"first": deal.first, "hands": list(map(list, deal.hands)), "pond": list(deal.pond)}


def replay_from_json(data: object) -> Replay:
    """Read a game and play it through; raises `RefusedReplay` at the first thing wrong."""
    try:
        if not isinstance(data, Mapping):
            raise InvalidSetup("A game is a JSON object, with its variant, hands and actions.")
        _rules_version(data)  # first, since a newer format may write its deal another way
        deal = deal_from_json(data)
        rules = rules_from_json(data, len(deal.hands))
        state = start(rules, deal).state
    except InvalidSetup as error:
        raise RefusedReplay(error.message) from None

    written = data.get("actions", [])
    if not isinstance(written, list):
        raise RefusedReplay('"actions" must be a list of moves.')
    actions = []
    for index, item in enumerate(written):
        try:
            actions.append(action_from_json(item))
            state = apply(state, actions[-1]).state
        except MalformedAction as error:
            raise RefusedReplay(str(error), index) from None
        except IllegalAction as error:
            raise RefusedReplay(error.report + _advice(state), index) from None
    check_result(data.get("result"), state)
    return Replay(rules, deal, tuple(actions))


def _advice(state: State) -> str:
    rules = state.rules
    if state.finished and rules.teams and not state.idle_asks and any(state.hands):
        return ' If every set was played out, give the option "play_out": true.'
    return ""


def rules_from_json(data: Mapping[str, object], seats: object) -> Rules:
    return rules_for(data.get("variant"), seats, data.get("options"), _rules_version(data))


def deal_from_json(data: Mapping[str, object]) -> Deal:
    hands, pond, first = data.get("hands"), data.get("pond"), data.get("first")
    if not isinstance(hands, list):
        raise InvalidSetup('"hands" must be a list with each player\'s cards.')
    if type(first) is not int:
        raise InvalidSetup('"first" must be the seat number of the first player.')
    return Deal(
        hands=tuple(_cards(hand, "Each hand") for hand in hands),
        pond=() if pond is None else _cards(pond, '"pond"'),
        first=first,
    )


def _cards(pile: object, what: str) -> tuple[Card, ...]:
    if not isinstance(pile, list) or not all(isinstance(card, str) for card in pile):
        raise InvalidSetup(f'{what} must be a list of cards, such as ["2C", "TD"].')
    return tuple(map(standard_spelling, pile))


def _rules_version(data: Mapping[str, object]) -> int:
    _checked_version(data.get("format", FORMAT), "format", FORMAT)
    stated = data.get("rules_version", RULES_VERSION)
    return _checked_version(stated, "rules_version", RULES_VERSION)


def _checked_version(version: object, field: str, newest: int) -> int:
    if type(version) is not int:
        raise InvalidSetup(f'"{field}" must be a whole number, not {quoted(version)}.')
    if not 1 <= version <= newest:
        raise InvalidSetup(f'"{field}" is {quoted(version)}; the newest known here is {newest}.')
    return version


def _result(state: State) -> dict[str, list[int]]:
    return {"scores": list(state.scores), "winners": list(state.winners)}


def check_result(stated: object, state: State) -> None:
    if stated is None:
        return
    if not isinstance(stated, Mapping):
        raise RefusedReplay('"result" must be an object with "scores" and "winners".')
    for field, played in _result(state).items():
        written = stated.get(field, played)
        if not isinstance(written, list) or any(type(number) is not int for number in written):
            raise RefusedReplay(f"The result's {field} must be a list of whole numbers.")
        if (sorted(written) if field == "winners" else written) != played:
            raise RefusedReplay(
                f"The result gives the {field} as {quoted(written)}, but the actions give {played}."
            )
