"""How far the deduction for Go Fish, Authors and Happy Families is from the truth.

    python -m benchmarks.quartet_deduction [--enumerated GAMES] [--sampled GAMES]

Late positions are compared with a count of every deal, and earlier ones with a sample of deals.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random
from statistics import fmean

from benchmarks.brute_force.quartets import estimates, exact_chances
from benchmarks.quartet_games import cards_of, name_of, positions, seen_by
from games.deduction.quartets import deduce
from games.engine import Asked, Booked, Dealt, Drew, Event, Rules, rules_for

TABLES = [
    rules_for("go-fish", 2),
    rules_for("go-fish", 4),
    rules_for("go-fish", 3, {"ask": "card"}),
    rules_for("go-fish", 3, {"book": 2}),
    rules_for("authors", 4),
    rules_for("happy-families", 6),
]
MOST_PLACINGS = 2_000
SWAPS = 150_000
SWAPS_A_SAMPLE = 50

Origin = tuple[int, int]  # the event at which a card left the pond, and the seat that it went to


class Sampler:
    """Walks from the true deal, swapping two cards whenever the game would have looked the same."""

    def __init__(self, rules: Rules, events: Sequence[Event], viewer: int) -> None:
        self.rules, self.events = rules, events
        self.origins = dict.fromkeys(rules.deck.cards, (len(events), rules.seats))
        self.hidden = list(rules.deck.cards)
        self.about: dict[str, list[int]] = {group: [] for group in rules.deck.groups}
        for index, event in enumerate(events):
            match event:
                case Dealt():
                    for seat, hand in enumerate(event.hands):
                        self._place(hand or (), (index, seat), seat == viewer)
                case Drew():
                    seen = event.lucky or event.seat == viewer
                    self._place(event.cards or (), (index, event.seat), seen)
                case Asked():
                    self.about[rules.deck.group_of.get(event.wanted, event.wanted)].append(index)
                case Booked():
                    self.about[event.group].append(index)
        self._ends = cache(self._play)

    def chances(self, subjects: Sequence[str], random: Random) -> dict[tuple[str, int], float]:
        groups, group_of = self.rules.deck.groups, self.rules.deck.group_of
        origins, counts = self.origins, Counter[tuple[str, int]]()

        def ends(group: str) -> dict[str, int] | None:
            return self._ends(group, tuple([origins[card] for card in groups[group].cards]))

        for swap in range(SWAPS):
            one, other = random.choices(self.hidden, k=2)
            origins[one], origins[other] = origins[other], origins[one]
            if ends(group_of[one]) is None or ends(group_of[other]) is None:
                origins[one], origins[other] = origins[other], origins[one]
            if swap % SWAPS_A_SAMPLE == 0:
                by_rank = self.rules.ask == "rank"
                for group in groups:
                    places = (ends(group) or {}).items()
                    counts.update({(group if by_rank else card, at) for card, at in places})
        cells = ((subject, at) for subject in subjects for at in range(self.rules.seats + 1))
        return {cell: counts[cell] * SWAPS_A_SAMPLE / SWAPS for cell in cells}

    def _place(self, cards: Sequence[str], origin: Origin, seen: bool) -> None:
        for card in cards:
            self.origins[card] = origin
            if seen:
                self.hidden.remove(card)

    def _play(self, group: str, origins: tuple[Origin, ...]) -> dict[str, int] | None:
        """Where the group's cards are now, or None if they could not have started like this."""
        rules, cards = self.rules, self.rules.deck.groups[group].cards
        at = {card: seat for card, (_, seat) in zip(cards, origins, strict=True)}
        since = {card: index for card, (index, _) in zip(cards, origins, strict=True)}
        for index in self.about[group]:
            event = self.events[index]
            assert isinstance(event, Asked | Booked)
            held = [card for card in at if at[card] == event.seat and since[card] < index]
            if isinstance(event, Booked):
                overdue = self._asks_between(max(since[card] for card in event.cards), index)
                if tuple(held[: rules.book]) != event.cards or overdue:
                    return None
                at = {card: seat for card, seat in at.items() if card not in event.cards}
                continue
            wanted = cards_of(rules, event.wanted)
            theirs = [card for card in at if at[card] == event.target and since[card] < index]
            given = tuple(card for card in theirs if card in wanted)
            drawn = self.events[index + 1] if index + 1 < len(self.events) else None
            unlucky = isinstance(drawn, Drew) and drawn.reason == "fish" and not drawn.lucky
            if (
                given != event.cards
                or not 0 < len(held) < rules.book
                or len(theirs) >= rules.book
                or event.wanted in held
                or (unlucky and any(since[card] == index + 1 for card in wanted))
            ):
                return None
            at |= dict.fromkeys(given, event.seat)
            since |= dict.fromkeys(given, index)
        hands = [seat for seat in at.values() if seat < rules.seats]
        return None if any(hands.count(seat) >= rules.book for seat in hands) else at

    def _asks_between(self, first: int, last: int) -> bool:
        return any(isinstance(event, Asked) for event in self.events[first + 1 : last])


def summary(errors: list[float]) -> str:
    errors = sorted(errors)
    worst_in_100 = errors[len(errors) * 99 // 100]
    return f"mean {fmean(errors):.4f}, 99th percentile {worst_in_100:.3f}, most {errors[-1]:.3f}"


def compare_enumerated(rules: Rules, games: int) -> str:
    errors, facts, proved, count = [], 0, 0, 0
    for seed in range(games):
        for state, events in list(positions(rules, seed))[-2::-2]:
            view, seen = seen_by(state.turn, state, events)
            knowledge = deduce(view, seen)
            if not (truth := exact_chances(view, seen, knowledge.subjects, MOST_PLACINGS)):
                if len(knowledge.subjects) > (6 if rules.ask == "rank" else 24):
                    break
                continue
            count += 1
            for cell, chance in estimates(knowledge).items():
                facts += truth[cell] in (0, 1)
                proved += chance in (0, 1)
                if 0 < chance < 1:
                    errors.append(abs(chance - truth[cell]))
                elif chance != truth[cell]:
                    raise AssertionError(f"A false proof about {cell} with seed {seed}.")
    return f"{count} enumerated: proved {proved} of {facts}; error {summary(errors)}"


def compare_sampled(rules: Rules, games: int) -> str:
    errors, random = [], Random(0)
    for seed in range(games):
        game = list(positions(rules, seed))
        for state, events in (game[len(game) * fifth // 5] for fifth in (1, 2, 3)):
            knowledge = deduce(*seen_by(state.turn, state, events))
            truth = Sampler(rules, events, state.turn).chances(knowledge.subjects, random)
            chances = estimates(knowledge).items()
            errors += [abs(chance - truth[cell]) for cell, chance in chances if 0 < chance < 1]
    return f"{3 * games} sampled: error, with the sample's own, {summary(errors)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--enumerated", type=int, default=20, metavar="GAMES")
    parser.add_argument("--sampled", type=int, default=2, metavar="GAMES")
    arguments = parser.parse_args()
    for rules in TABLES:
        print(name_of(rules))
        if arguments.enumerated:
            print(" ", compare_enumerated(rules, arguments.enumerated), flush=True)
        if arguments.sampled:
            print(" ", compare_sampled(rules, arguments.sampled), flush=True)


if __name__ == "__main__":
    main()
