"""Starting a game and making a move: a state goes in, a new state and its events come out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import quartets, teams
from .actions import Action, Ask
from .deals import Deal, check_deal
from .draft import Draft
from .events import Dealt, Event
from .legal import check_action
from .state import State
from .variants import Rules
from .views import view_of


class Step(NamedTuple):
    state: State
    events: tuple[Event, ...]


def start(rules: Rules, deal: Deal) -> Step:
    """Raises `InvalidSetup` if these rules could not have given this deal."""
    check_deal(rules, deal)
    hands = tuple(map(rules.deck.sorted, deal.hands))
    draft = Draft(State(rules, hands, deal.pond, (), (0,) * rules.seats, deal.first))
    draft.events.append(Dealt(deal.first, tuple(map(len, hands)), len(deal.pond), hands))
    if not rules.teams:
        quartets.settle_deal(draft, deal.first)
    return Step(*draft.finish())


def apply(state: State, action: Action) -> Step:
    """Raises `IllegalAction` if the rules forbid the action."""
    seat = action.seat if 0 <= action.seat < state.rules.seats else None
    check_action(view_of(state, seat), action)
    draft = Draft(state)
    if isinstance(action, Ask) and not state.rules.teams:
        quartets.play_ask(draft, action)
    else:
        teams.play_action(draft, action)
    return Step(*draft.finish())


def steps(rules: Rules, deal: Deal, actions: Iterable[Action]) -> Iterator[Step]:
    """The step of the deal, then one for each action."""
    step = start(rules, deal)
    yield step
    for action in actions:
        step = apply(step.state, action)
        yield step
