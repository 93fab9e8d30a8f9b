"""`cmd:` seats. The lines are the socket's messages, so that one bot plays in both places."""

from collections.abc import Sequence
from time import monotonic
from typing import Any

from games.engine import Action, Event, View, event_to_json, rules_to_json, view_to_json

from ..player import Player
from .program import Program

# A program may send these at a table, and here they do nothing.
_IDLE_COMMANDS = ("extend", "say", "pace")


class LineBot(Player):
    def __init__(self, program: Program, *, off_turn: bool) -> None:
        self._program, self._off_turn = program, off_turn

    def begin(self, number: int, view: View, events: Sequence[Event]) -> None:
        self.view, self._number, self._seq = view, number, 0
        self._log = [event_to_json(event) for event in events]
        self._request(self._whole_view())

    def see(self, view: View, events: Sequence[Event]) -> None:
        if self._owes_answer:
            self._answer()  # Another seat's claim has overtaken it, so it is stale.
        self.view, self._seq = view, self._seq + 1
        news = [event_to_json(event) for event in events]
        self._log += news
        self._request({"type": "update", "events": news, "by": "bot", **self._position()})

    def move(self) -> Action | None:
        if not self._owes_answer:
            return None
        message, action = self._answer()
        self._confirm(message, self._seq + bool(action))
        return action

    def _request(self, message: dict[str, Any]) -> None:
        self._program.tell(message)
        self._owes_answer = self.view.turn == self.view.seat or self._polls()

    def _answer(self) -> tuple[dict[str, Any], Action | None]:
        self._owes_answer = False
        deadline = self._program.deadline()
        while monotonic() < deadline:
            message = self._program.answer(deadline)
            kind = message.get("type")
            if kind == "wait" and self._polls():
                return message, None
            if kind == "action":
                return message, self._action(message)
            if kind == "sync":
                self._program.tell(self._whole_view())
            elif kind in _IDLE_COMMANDS:
                self._confirm(message, self._seq)
            else:
                raise self._program.failure('did not answer with the "type" "action".')
        raise self._program.failure("kept writing, but made no move in time.")

    def _action(self, message: dict[str, Any]) -> Action:
        if message.get("seq") != self._seq:
            what = f'did not answer with the latest "seq", which is {self._seq}.'
            if self.view.rules.claim_anytime and not self._off_turn:
                what += " To claim out of turn takes --off-turn."
            raise self._program.failure(what)
        return self._program.legal_action(message.get("action"), self.view)

    def _confirm(self, message: dict[str, Any], seq: int) -> None:
        if "ref" in message:
            self._program.tell({"type": "ok", "ref": message["ref"], "seq": seq}, is_request=False)

    def _polls(self) -> bool:
        view = self.view
        may_claim = view.rules.claim_anytime and bool(view.hand) and not view.finished
        return self._off_turn and may_claim and view.turn != view.seat

    def _position(self) -> dict[str, Any]:
        return view_to_json(self.view) | {
            "seq": self._seq,
            "moves": self._seq,
            "status": "finished" if self.view.finished else "playing",
            "poll": self._polls(),
        }

    def _whole_view(self) -> dict[str, Any]:
        rules = self.view.rules
        return {
            "type": "view",
            "id": f"arena-{self._number}",
            "variant": rules.variant.name,
            "seats": rules.seats,
            "options": rules.options,
            "history": "full",
            "deadline": None,
            "can": [],
            **self._position(),
            "rules": rules_to_json(rules),
            "log": self._log,
        }
