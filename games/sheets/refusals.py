"""Saying which entries of a sheet cannot all be true, and why.

Entries are counted from 0, and from 1 in a sentence. `hands_at_end` counts as one more entry.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce

from games.engine import Card, Claim, RefusedReplay, the_card
from games.engine.cards import the_group
from games.engine.messages import all_of, ngettext
from games.engine.messages import gettext as _

from .facts import Fact, Says, fewest_that_clash, find_deal, hand_size
from .reading import Sheet

_MOST_LISTED = 10


class Contradiction(RefusedReplay):
    """`entries` cannot all be true. `action` is the last of them, and `other` the one to look at
    beside it, if there is one. `at_end` says that `hands_at_end` has a part in it."""

    code = "contradiction"

    def __init__(self, message: str, entries: Sequence[int], other: int | None, at_end: bool):
        super().__init__(message, entries[-1] if entries else None)
        self.entries, self.other, self.at_end = tuple(entries), other, at_end


class Unplaced(RefusedReplay):
    """Nothing is wrong with the sheet, but more than one deal fits it."""

    code = "unplaced"

    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__(
            _(
                "The game stopped with cards still in play. Say who held these, in "
                "hands_at_end: %(cards)s.",
                cards=", ".join(cards),
            )
        )
        self.cards = tuple(cards)


class Wording:
    """Makes the contradictions of one sheet, with its players' names."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._rules, self._end = sheet, sheet.rules, len(sheet.entries)

    def _name(self, seat: int) -> str:
        return self._sheet.names[seat] or _("Player %(number)s", number=seat + 1)

    def forbidden(self, entry: int, reason: str) -> Contradiction:
        return self._clash([entry], reason)

    def out_of_turn(self, entry: int, seat: int, since: int | None, turn: int) -> Contradiction:
        moves = _("In entry %(entry)s, %(name)s moves.", entry=entry + 1, name=self._name(seat))
        name = self._name(turn)
        if since is None:
            return self._clash([entry], _("%(name)s has the first turn.", name=name), moves)
        has_it = _("After entry %(entry)s, %(name)s has the turn.", entry=since + 1, name=name)
        reasons = [has_it, moves]
        if seat in self._rules.allies(turn):  # The slip may be in a count of cards, further back.
            reasons.append(_("%(name)s still has cards, so cannot have passed.", name=name))
        if isinstance(self._sheet.entries[entry].action, Claim):
            reasons.append(_("If you allow claims out of turn, change the house rules to say so."))
        return self._clash([since, entry], *reasons)

    def no_cards(self, entry: int, seat: int, since: int) -> Contradiction:
        name = self._name(seat)
        return self._clash(
            [since, entry],
            _("After entry %(entry)s, %(name)s has no cards.", entry=since + 1, name=name),
            _("In entry %(entry)s, %(name)s still plays.", entry=entry + 1, name=name),
        )

    def out_of_play(self, entry: int, card: Card, since: int) -> Contradiction:
        claimed = _(
            "Entry %(entry)s takes %(the_group)s out of play.",
            entry=since + 1,
            the_group=self._set_of(card),
        )
        return self._clash([since, entry], claimed)

    def game_over(self, entry: int, cards_left: bool) -> Contradiction:
        reasons = [_("The game is over after entry %(entry)s.", entry=entry)]
        if cards_left:
            reasons.append(_("If you played every set out, change the house rules to say so."))
        return self._clash([entry - 1, entry], *reasons)

    def too_many_at_end(self, seat: int, count: int) -> Contradiction:
        reason = ngettext(
            "The entries leave %(name)s with %(count)s card, and more are given.",
            "The entries leave %(name)s with %(count)s cards, and more are given.",
            count,
            name=self._name(seat),
        )
        return self._clash([self._end], reason)

    def two_facts(self, earlier: Fact, later: Fact) -> Contradiction:
        return self._clash([earlier.entry, later.entry], self._said(earlier), self._said(later))

    def no_deal(self, facts: Collection[Fact], last: Fact) -> Contradiction:
        """Gives the plainest cause: one card, one set, one hand, and only then the whole deal."""
        rules, group_of = self._rules, self._rules.deck.group_of
        of_set = [fact for fact in facts if group_of[fact.card] == group_of[last.card]]
        of_card = [f for f in of_set if f.card == last.card and f.says is not Says.HOLDS_ONE]
        of_hand = [fact for fact in facts if fact.seat == last.seat and not fact.denies]
        cause = next(
            some for some in (of_card, of_set, of_hand, facts) if find_deal(rules, some) is None
        )
        needed = fewest_that_clash(rules, cause)
        entries = [entry for fact in needed for entry in (*fact.given, fact.entry)]
        if cause is of_card and len(needed) == 2:
            return self.two_facts(*needed)
        if cause is of_card:
            return self._clash(entries, _("Nobody could have %(card)s.", card=the_card(last.card)))
        if cause is of_set:
            return self._none_of_the_set(entries, [f for f in needed if f.says is Says.HOLDS_ONE])
        size = hand_size(rules)
        if cause is of_hand:
            reason = _(
                "%(name)s would have started with more than %(size)s cards.",
                name=self._name(last.seat),
                size=size,
            )
        else:
            reason = _("The players cannot all have started with %(size)s cards.", size=size)
        return self._clash(entries, reason)

    def _none_of_the_set(self, entries: list[int], asks: list[Fact]) -> Contradiction:
        if len(asks) == 1:
            reason = _("But %(name)s could not have had one then.", name=self._name(asks[0].seat))
        else:
            reason = _("There are too few of those cards to go round.")
        return self._clash(entries, *map(self._said, asks), reason, suspect=asks[0].entry)

    def _said(self, fact: Fact) -> str:
        told = {"name": self._name(fact.seat), "card": the_card(fact.card)}
        if fact.entry == self._end:
            return _("At the end, %(name)s has %(card)s.", **told)
        entry = fact.entry + 1
        match fact.says:
            case Says.GOT:
                return _("In entry %(entry)s, %(name)s gets %(card)s.", entry=entry, **told)
            case Says.HAS:
                return _("In entry %(entry)s, %(name)s has %(card)s.", entry=entry, **told)
            case Says.LACKS:
                return _(
                    "In entry %(entry)s, %(name)s does not have %(card)s.", entry=entry, **told
                )
            case Says.ASKS:
                return _(
                    "In entry %(entry)s, %(name)s asks for %(card)s, and so does not have it.",
                    entry=entry,
                    **told,
                )
        return _(
            "In entry %(entry)s, %(name)s asks for one of %(the_group)s, and so must hold one.",
            entry=entry,
            name=told["name"],
            the_group=self._set_of(fact.card),
        )

    def _set_of(self, card: Card) -> str:
        deck = self._rules.deck
        return the_group(deck.groups[deck.group_of[card]])

    def _clash(self, among: Iterable[int], *reasons: str, suspect: int = -1) -> Contradiction:
        named = set(among)
        at_end, entries = self._end in named, sorted(named - {self._end})
        earlier = entries[:-1]
        other = suspect if suspect in earlier else max(earlier, default=None)
        message = reduce(_and_then, reasons, _heading([entry + 1 for entry in entries], at_end))
        return Contradiction(message, entries, other, at_end)


def _heading(numbers: list[int], at_end: bool) -> str:
    if at_end and not 0 < len(numbers) <= _MOST_LISTED:
        return _("The cards held at the end do not fit the entries.")
    if at_end:
        return ngettext(
            "The cards held at the end do not fit entry %(entries)s.",
            "The cards held at the end do not fit entries %(entries)s.",
            len(numbers),
            entries=all_of(numbers),
        )
    if len(numbers) == 1:
        return _("Entry %(entry)s cannot be right.", entry=numbers[0])
    if len(numbers) == 2:
        return _("Entries %(entries)s cannot both be true.", entries=all_of(numbers))
    if len(numbers) <= _MOST_LISTED:
        return _("Entries %(entries)s cannot all be true.", entries=all_of(numbers))
    return _("Entry %(entry)s does not fit those before it.", entry=numbers[-1])


def _and_then(sentences: str, sentence: str) -> str:
    # Translators: whole sentences, one after the other.
    return _("%(sentences)s %(sentence)s", sentences=sentences, sentence=sentence)
