"""The rules of every game, with no clock, no randomness and nothing but the standard library.

>>> from random import Random
>>> rules = rules_for("go-fish", 2)
>>> state, events = start(rules, shuffled_deal(rules, Random(1)))
>>> view = view_of(state, state.turn)
>>> view.counts, view.pond
((7, 7), 38)
>>> state, events = apply(state, legal_asks(view)[0])
>>> type(visible_events(events, None)[0]).__name__
'Asked'
"""

from .actions import Action, Ask, Claim, Holders, Pass, action_from_json, action_to_json
from .cards import Card, Deck, Group, card_name, the_card
from .deals import Deal, shuffled_deal
from .errors import EngineError, IllegalAction, InvalidSetup, MalformedAction
from .events import Asked, Booked, Claimed, Dealt, Drew, Ended, Event, Passed
from .legal import LegalMoves, check_action, legal_asks, legal_moves, make_ask, open_groups
from .notation import asks_to_json, event_to_json, rules_to_json, view_to_json
from .options import Choice, Option, OptionValue
from .play import Step, apply, start, steps
from .replay import (
    RefusedReplay,
    Replay,
    deal_from_json,
    deal_to_json,
    replay_from_json,
    replay_to_json,
)
from .state import Book, State
from .variants import (
    RULES_VERSION,
    STALL_LIMIT,
    STALL_WARNING,
    VARIANTS,
    Rules,
    Variant,
    rules_for,
    variant_named,
)
from .views import View, view_of, visible_events

__all__ = [
    "RULES_VERSION",
    "STALL_LIMIT",
    "STALL_WARNING",
    "VARIANTS",
    "Action",
    "Ask",
    "Asked",
    "Book",
    "Booked",
    "Card",
    "Choice",
    "Claim",
    "Claimed",
    "Deal",
    "Dealt",
    "Deck",
    "Drew",
    "Ended",
    "EngineError",
    "Event",
    "Group",
    "Holders",
    "IllegalAction",
    "InvalidSetup",
    "LegalMoves",
    "MalformedAction",
    "Option",
    "OptionValue",
    "Pass",
    "Passed",
    "RefusedReplay",
    "Replay",
    "Rules",
    "State",
    "Step",
    "Variant",
    "View",
    "action_from_json",
    "action_to_json",
    "apply",
    "asks_to_json",
    "card_name",
    "check_action",
    "deal_from_json",
    "deal_to_json",
    "event_to_json",
    "legal_asks",
    "legal_moves",
    "make_ask",
    "open_groups",
    "replay_from_json",
    "replay_to_json",
    "rules_for",
    "rules_to_json",
    "shuffled_deal",
    "start",
    "steps",
    "the_card",
    "variant_named",
    "view_of",
    "view_to_json",
    "visible_events",
]
