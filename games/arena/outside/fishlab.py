"""`fishlab:` seats: Canadian Fish in the protocol of FishLab (dylann4500/fishbot)."""

from collections.abc import Sequence
from typing import Any

from games.engine import STALL_LIMIT, Action, Asked, Claimed, Event, Pass, Passed, View, legal_moves

from ..player import Player
from .package import PROTOCOL, Package
from .program import Program

SETS = {
    f"{half} {suit}": [f"{rank}{suit[0]}" for rank in ranks]
    for suit in ("Spades", "Hearts", "Diamonds", "Clubs")
    for half, ranks in (("Low", "234567"), ("High", "9TJQKA"))
} | {"Eights & Jokers": ["8S", "8H", "8D", "8C", "RJ", "BJ"]}
_SETS = list(SETS.values())
_CARDS = [card for cards in _SETS for card in cards]
_SET_OF = {card: number for number, cards in enumerate(_SETS) for card in cards}
_THRESHOLDS = (0.995, 0.95, 0.9, 0.8, 0.65, 0.5, 0.3, 0.1)


class FishLabBot(Player):
    def __init__(self, program: Program, package: Package) -> None:
        self._program, self._polls_off_turn = program, package.poll_off_turn
        # When the team must claim, the surest of these does. Nothing else passes between them.
        self.partners: list[FishLabBot] = []
        self._greet(
            op="hello",
            protocol=PROTOCOL,
            engine="fishsite",
            seats=6,
            set_size=6,
            timeout_ms=package.timeout_ms,
            cards=_CARDS,
            sets=list(SETS),
        )

    def begin(self, number: int, view: View, events: Sequence[Event]) -> None:
        self.view, self._asks = view, 0
        self._history: list[dict[str, Any]] = []
        self._greet(
            op="new_game", seat=view.seat, deck_sets=9, hand=self._hand(), rules=self._rules()
        )

    def see(self, view: View, events: Sequence[Event]) -> None:
        for event in events:
            self._asks += isinstance(event, Asked)
            if described := self._describe(event):
                self._history.append(described | {"counts": view.counts})
        self.view = view

    def move(self) -> Action | None:
        view, moves = self.view, legal_moves(self.view)
        on_turn = view.turn == view.seat
        if view.hand and (on_turn or self._polls_off_turn):
            answer = self._request("declare_poll", ("none", "declare"))
            if answer["action"] == "declare":
                return self._claim(answer)
        if not on_turn:
            return None
        if moves.pass_targets:
            return self._pass(moves.pass_targets)
        if not moves.wanted:
            return self._forced_claim()
        answer = self._request("ask", ("ask",))
        return self._legal(type="ask", card=answer.get("card"), target=answer.get("target"))

    def _pass(self, targets: Sequence[int]) -> Action:
        seat = self.view.seat
        assert seat is not None
        if targets[0] in self.view.rules.opponents(seat):
            # In FishLab a team with no cards has no move to choose: the others simply claim.
            return Pass(seat, targets[0])
        answer = self._request("pass", ("pass",), candidates=targets)
        return self._legal(type="pass", target=answer.get("to"))

    def _forced_claim(self) -> Action:
        team = [self, *(bot for bot in self.partners if legal_moves(bot.view).claim_groups)]
        in_play = [number for number, active in enumerate(self._active()) if active]
        for threshold in _THRESHOLDS:
            for number in in_play:
                for bot in team:
                    if claim := bot._offer(number, threshold, last_resort=False):
                        return claim
        fullest = max(in_play, key=lambda number: len({*_SETS[number]} & {*self.view.hand}))
        if claim := self._offer(fullest, 0, last_resort=True):
            return claim
        raise self._program.failure("did not declare that set at the last resort.")

    def _offer(self, number: int, threshold: float, *, last_resort: bool) -> Action | None:
        fields = {"set": number, "threshold": threshold, "last_resort": last_resort}
        answer = self._request("forced", ("none", "declare"), **fields)
        if answer["action"] == "none":
            return None
        claim, confidence = self._claim(answer), answer.get("confidence", 1)
        if type(confidence) not in (int, float):
            raise self._program.failure('gave a "confidence" that is not a number.')
        is_willing = last_resort or confidence >= threshold
        return claim if is_willing and answer["set"] == number else None

    def _claim(self, answer: dict[str, Any]) -> Action:
        number, owner = answer.get("set"), answer.get("owner")
        if type(number) is not int or not 0 <= number < len(_SETS):
            raise self._program.failure('declared a "set" that is not from 0 to 8.')
        if not isinstance(owner, list) or len(owner) != len(_SETS[number]):
            raise self._program.failure('declared an "owner" that is not a list of six seats.')
        return self._legal(type="claim", holders=dict(zip(_SETS[number], owner, strict=True)))

    def _legal(self, **move: object) -> Action:
        return self._program.legal_action(move, self.view)

    def _greet(self, **request: object) -> None:
        answer = self._answer(request)
        if answer.get("ok") is not True or answer.get("protocol", PROTOCOL) != PROTOCOL:
            raise self._program.failure(f'did not answer {{"ok": true}} in {PROTOCOL}.')

    def _request(self, op: str, actions: Sequence[str], **fields: object) -> dict[str, Any]:
        state = self._state()
        if op == "forced":
            state["turn"] = self.view.seat
        answer = self._answer({"op": op, **fields, "state": state})
        if answer.get("action") not in actions:
            raise self._program.failure(f'did not answer with "action" {" or ".join(actions)}.')
        return answer

    def _answer(self, request: dict[str, object]) -> dict[str, Any]:
        answer = self._program.ask(request)
        if "error" in answer:
            raise self._program.failure("reported an error.")
        return answer

    def _state(self) -> dict[str, Any]:
        view = self.view
        winners = {_SET_OF[book.cards[0]]: book.owner for book in view.books}
        return {
            "seat": view.seat,
            "turn": view.turn,
            "deck_sets": 9,
            "hand": self._hand(),
            "hand_counts": view.counts,
            "score": view.scores[:2],
            "set_active": self._active(),
            "set_winner": [winners.get(number) for number in range(len(_SETS))],
            "n_asks": self._asks,
            "rules": self._rules(),
            "history": self._history,
        }

    def _hand(self) -> list[str]:
        return sorted(self.view.hand, key=_CARDS.index)

    def _active(self) -> list[bool]:
        claimed = {_SET_OF[book.cards[0]] for book in self.view.books}
        return [number not in claimed for number in range(len(_SETS))]

    def _rules(self) -> dict[str, object]:
        return {
            "out_of_turn_declare": self.view.rules.claim_anytime,
            "cardless_may_declare": False,
            "max_asks": STALL_LIMIT * len(_SETS),  # Our count starts again at each claim.
            "deck_sets": 9,
        }

    def _describe(self, event: Event) -> dict[str, Any] | None:
        """The protocol does not pass on who really held the cards of a wrong claim."""
        match event:
            case Asked(seat, target, card, given):
                ask = {"target": target, "card": card, "success": bool(given)}
                return {"t": "ask", "actor": seat, **ask}
            case Passed(seat, target):
                return {"t": "pass", "actor": seat, "target": target}
            case Claimed():
                named, before = dict(event.named), self.view
                number = _SET_OF[event.named[0][0]]
                return {
                    "t": "declare",
                    "actor": event.seat,
                    "set": number,
                    "forced": not any(before.counts[s] for s in before.rules.opponents(event.seat)),
                    "success": event.outcome == "right",
                    "winner": event.team,
                    "owner": [named[card] for card in _SETS[number]],
                }
        return None
