"""Views, events and decks as JSON. It is given what `views` let through, and hides nothing."""

from dataclasses import fields
from typing import Any

from .cards import RANKS, Group, any_of_rank, card_name, short_name, the_card, the_group
from .events import Claimed, Event
from .legal import asks_on_turn, legal_moves
from .variants import STALL_LIMIT, STALL_WARNING, Rules
from .views import View


def event_to_json(event: Event) -> dict[str, Any]:
    data = {"type": type(event).__name__.lower()}
    values = {field.name: getattr(event, field.name) for field in fields(event)}
    if isinstance(event, Claimed):
        values |= {"named": dict(event.named), "actual": dict(event.actual)}
    return data | values


def view_to_json(view: View) -> dict[str, Any]:
    warned = view.idle_asks >= STALL_WARNING and not view.finished
    return {
        "seat": view.seat,
        "turn": view.turn,
        "hand": view.hand,
        "counts": view.counts,
        "pond": view.pond,
        "books": [{"group": book.group, "owner": book.owner} for book in view.books],
        "scores": view.scores,
        "winners": view.winners,
        "asks_left": STALL_LIMIT - view.idle_asks if warned else None,
        "legal": legal_to_json(view),
    }


def legal_to_json(view: View) -> dict[str, Any]:
    """The kinds of move that are open, each with its choices; empty when there is none."""
    moves = legal_moves(view)
    legal: dict[str, Any] = {}
    if moves.wanted:
        legal["ask"] = {"by": view.rules.ask, "targets": moves.ask_targets, "wanted": moves.wanted}
    if moves.claim_groups:
        legal["claim"] = {"groups": moves.claim_groups, "seats": moves.claim_seats}
    if moves.pass_targets:
        legal["pass"] = {"targets": moves.pass_targets}
    return legal


def asks_to_json(view: View) -> dict[str, Any] | None:
    """What `legal_to_json` would have as its `ask`, if it were this seat's turn."""
    targets, wanted = asks_on_turn(view)
    return {"by": view.rules.ask, "targets": targets, "wanted": wanted} if wanted else None


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """All that a page needs in order to draw and describe a game without knowing any rule."""
    variant = rules.variant
    return {
        "title": variant.title,
        "teams": rules.teams,
        "sides": [rules.side(seat) for seat in range(rules.seats)],
        "has_pond": rules.hand_size is not None,
        "has_points": bool(variant.points),
        "ask": rules.ask,
        "in_words": rules.in_words,
        "book_words": variant.book_words,
        "score_unit": "point" if variant.points else str(variant.book_words[0]),
        "miss_phrase": variant.miss_phrase,
        "deck": rules.deck.name,
        "groups": list(map(_group_to_json, rules.deck.groups.values())),
        "cards": {
            card: {"name": card_name(card), "phrase": the_card(card), "short": short_name(card)}
            for card in rules.deck.cards
        },
    }


def _group_to_json(group: Group) -> dict[str, Any]:
    one = any_of_rank(group.id) if group.id in RANKS else None
    return group._asdict() | {"phrase": the_group(group), "one": one}
