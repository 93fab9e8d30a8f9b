"""What a careful player would have noted, each note with the reasons that it rests on.

The deduction finds more, but cannot say how. These few rules are what a person can follow.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.engine import Asked, Booked, Card, Drew, open_groups
from games.review import Sight
from games.review.wording import Sentence, say

POND = -1


@dataclass(frozen=True, eq=False)
class Reason:
    says: list[Sentence]
    move: int | None = None  # None for what the table shows, and for what follows from `needs`
    needs: tuple["Reason", ...] = ()


class Notes:
    """All of it is true now: a note goes when a later move could have undone it."""

    def __init__(self, sight: Sight) -> None:
        view = self.view = sight.view
        self.rules, self.me, deck = view.rules, view.seat, view.rules.deck
        self.places: dict[Card, tuple[int, Reason]] = {}
        self.lacks: dict[tuple[Card, int], Reason] = {}
        #: The seat has a card of the group that nobody has seen.
        self.holds: dict[tuple[str, int], Reason] = {}
        self._laid = {card for book in view.books for card in book.cards}
        self._groups = {group: deck.groups[group].cards for group in open_groups(view)}
        for move, event in zip(sight.move_numbers, sight.events, strict=True):
            if isinstance(event, Asked):
                self._note_ask(move, event)
            elif isinstance(event, Drew):
                self._note_draw(move, event)
            elif isinstance(event, Booked):
                self.holds.pop((event.group, event.seat), None)
                self._unplace(event.cards)
        self._unplace(self._laid)
        self.holds = {key: why for key, why in self.holds.items() if key[0] in self._groups}
        #: What was handed over in front of everyone, and by which move.
        self.shown = dict(self.places)
        self._note_own_hand()
        while self._infer():
            pass

    def has(self, subject: str, seat: int) -> Reason | None:
        """Why the seat has this card, or one of this group."""
        cards = self._groups.get(subject, (subject,))
        placed = [self.places[c][1] for c in cards if self.places.get(c, (None,))[0] == seat]
        found = [*placed, *filter(None, [self.holds.get((subject, seat))])]
        return min(found, key=lambda reason: len(in_order([reason])), default=None)

    def has_not(self, subject: str, seat: int) -> list[Reason] | None:
        """Why the seat lacks this card, or every one of this group."""
        found = []
        for card in self._groups.get(subject, (subject,)):
            place, reason = self.places.get(card, (None, None))
            if place == seat:
                return None
            if card not in self._laid:
                missed = self.lacks.get((card, seat))
                if missed and missed.move:  # It is plainer, and may cover a whole rank.
                    reason = missed
                if (reason := reason or missed) is None:
                    return None
                found.append(reason)
        return found

    def _note_ask(self, move: int, ask: Asked) -> None:
        rules, seat, target = self.rules, ask.seat, ask.target
        group = rules.deck.group_of.get(ask.wanted, ask.wanted)
        cards = rules.deck.groups[group].cards
        has_shown = any(self.places.get(card, (None,))[0] == seat for card in cards)
        if rules.must_hold and not has_shown and seat != self.me:
            code = "asked_and_kept" if rules.ask == "rank" else "held_one"
            self.holds[group, seat] = Reason([say(code, player=seat, group=group)], move)
        if any(card not in self.places for card in ask.cards) or rules.ask == "rank":
            self.holds.pop((group, target), None)
        if ask.cards:
            for card in ask.cards:
                self.lacks.pop((card, seat), None)
            code = "you_took" if seat == self.me else "took"
            took = say(code, player=seat, cards=[*ask.cards], count=len(ask.cards))
            self.places.update(dict.fromkeys(ask.cards, (seat, Reason([took], move))))
        if rules.ask == "rank":
            none = say("gave_all" if ask.cards else "had_none", player=target, group=group)
            self._rule_out(cards, target, self._since(move, target, none))
        elif not ask.cards:
            miss = say("had_not", player=target, wanted=ask.wanted)
            self._rule_out([ask.wanted], target, self._since(move, target, miss))
            if not rules.bluff:
                wish = say("lacked", player=seat, wanted=ask.wanted)
                self._rule_out([ask.wanted], seat, self._since(move, seat, wish))

    def _since(self, move: int, seat: int, sentence: Sentence) -> Reason:
        return Reason(
            [sentence] + [say("no_draws", player=seat)] * bool(self.rules.hand_size), move
        )

    def _note_draw(self, move: int, draw: Drew) -> None:
        if draw.lucky and draw.cards:
            drew = say("drew_shown", player=draw.seat, cards=[*draw.cards])
            self.places[draw.cards[0]] = draw.seat, Reason([drew], move)
        else:
            self.lacks = {key: why for key, why in self.lacks.items() if key[1] != draw.seat}

    def _note_own_hand(self) -> None:
        for cards in self._groups.values():
            own = [card for card in cards if card in self.view.hand]
            reason = Reason([say("you_hold", cards=own)])
            self.places.update(dict.fromkeys(own, (self.me or 0, reason)))
        sizes = {**dict(enumerate(self.view.counts)), POND: self.view.pond}
        self._others = [
            at for at in sizes if at != self.me and (at != POND or self.rules.hand_size)
        ]
        for place in self._others:
            if not sizes[place]:
                empty = say("pond_empty") if place == POND else say("no_cards", player=place)
                reason = Reason([empty])
                self.lacks.update({(card, place): reason for card in self._unplaced(self._groups)})

    def _unplace(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self.places.pop(card, None)

    def _rule_out(self, cards: Iterable[Card], seat: int, reason: Reason) -> bool:
        news = [(card, seat) for card in cards if (card, seat) not in self.lacks]
        self.lacks.update(dict.fromkeys(news, reason))
        return bool(news)

    def _unplaced(self, groups: Iterable[str]) -> list[Card]:
        cards = (card for group in groups for card in self._groups[group])
        return [card for card in cards if card not in self.places and card not in self._laid]

    def _placed(self, group: str) -> list[Reason]:
        return [self.places[card][1] for card in self._groups[group] if card in self.places]

    def _unexplained(self) -> Iterator[tuple[str, int, Reason]]:
        """The `holds` whose card has not been worked out."""
        for (group, seat), reason in self.holds.items():
            unseen = (card for card in self._groups[group] if card not in self.shown)
            if all(self.places.get(card, (None,))[0] != seat for card in unseen):
                yield group, seat, reason

    def _infer(self) -> bool:
        """The plainer rules come first, so that a proof is as plain as it can be."""
        return self._only_place() or self._only_card() or self._one_each() or self._full_hand()

    def _only_place(self) -> bool:
        before = len(self.places)
        for card in self._unplaced(self._groups):
            left = [place for place in self._others if (card, place) not in self.lacks]
            if len(left) == 1 and left != [POND]:
                needs = tuple(self.lacks[card, at] for at in self._others if at not in left)
                so = say("only_place", player=left[0], holding=card)
                self.places[card] = left[0], Reason([so], needs=needs)
        return len(self.places) > before

    def _only_card(self) -> bool:
        for group, seat, held in self._unexplained():
            cards = self._unplaced([group])
            left = [card for card in cards if (card, seat) not in self.lacks]
            if len(left) == 1:
                lacked = (self.lacks[card, seat] for card in cards if card not in left)
                so = say("only_card", player=seat, holding=left[0])
                needs = (held, *self._placed(group), *lacked)
                self.places[left[0]] = seat, Reason([so], needs=needs)
                return True
        return False

    def _one_each(self) -> bool:
        """As many players hold an unseen card of a group as there are such cards."""
        unexplained, found = list(self._unexplained()), False
        for group in dict.fromkeys(group for group, _, _ in unexplained):
            holders = {seat: reason for its, seat, reason in unexplained if its == group}
            if len(cards := self._unplaced([group])) == len(holders):
                needs = (*holders.values(), *self._placed(group))
                reason = Reason([say("one_each", cards=cards)], needs=needs)
                for place in self._others:
                    found |= place not in holders and self._rule_out(cards, place, reason)
        return found

    def _full_hand(self) -> bool:
        unexplained, found = list(self._unexplained()), False
        for seat, size in enumerate(self.view.counts):
            known = [reason for place, reason in self.places.values() if place == seat]
            held = {group: reason for group, its, reason in unexplained if its == seat}
            if seat != self.me and len(known) + len(held) == size:
                full = say("full_hand", player=seat, count=size)
                reason = Reason([full], needs=(*known, *held.values()))
                others = (group for group in self._groups if group not in held)
                found |= self._rule_out(self._unplaced(others), seat, reason)
        return found


def in_order(reasons: Iterable[Reason]) -> list[Reason]:
    """These and all that they rest on, each once, and after what it needs."""
    told: dict[Reason, None] = {}

    def tell(reason: Reason) -> None:
        if reason not in told:
            for need in sorted(reason.needs, key=lambda each: (not each.needs, each.move or 0)):
                tell(need)
            told[reason] = None

    for reason in reasons:
        tell(reason)
    return list(told)
