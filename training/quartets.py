"""Fitting a style of the `hard` bot at Go Fish and its kin, through the bot's own traits.

The method is natural policy gradient. The learner draws its asks by softmax. After each batch of
games, what followed each ask is regressed on how that ask stood out from the others on offer, and
the coefficients are the way to move the weights.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from games import engine
from games.bots import choose_action
from games.bots.quartets.appraisal import Traits
from games.bots.quartets.hard import appraise
from games.bots.quartets.hearsay import Hearsay
from games.deduction.teams import Floats
from games.engine import Rules, State, rules_for

BATCH = 40
_STEP = 0.03  # how far a batch moves the chances of the asks at first, in nats
_RIDGE = 0.003


class Course(NamedTuple):
    tables: Sequence[Rules]
    company: Sequence[str] = ("itself", "itself", "likeliest", "medium", "random")
    held: Sequence[str] = ()  # weights that are set, not fitted


def _go_fish(seats: Sequence[int], **options: object) -> list[Rules]:
    return [rules_for("go-fish", count, options) for count in seats]


COURSES = {
    "ranks-for-two": Course(_go_fish([2]), held=["run_points"]),  # A sure book comes first.
    "ranks": Course(_go_fish([3, 4]), ["itself", "likeliest", "medium"]),
    "direct": Course(_go_fish([3, 4]), ["random"]),
    "one-ask-for-two": Course(_go_fish([2], extra_turn=False)),
    "one-ask": Course(_go_fish([3, 4], extra_turn=False)),
    "cards-for-two": Course(_go_fish([2], ask="card")),
    "cards": Course(_go_fish([3, 4], ask="card")),
    "pairs": Course(_go_fish([2, 3, 4], book=2) + _go_fish([2, 3, 4], book=2, ask="card")),
    "no-pond": Course([rules_for(v, n) for v in ("authors", "happy-families") for n in (3, 4, 5)]),
}


class _Choice(NamedTuple):
    seat: int
    lead: float  # so far
    standing_out: Floats  # the ask's traits, less their mean over the asks on offer
    prospects: list[float]


def fit(course: Course, start: Traits, games: int, seed: int) -> Iterator[Traits]:
    """The weights after each batch."""
    random, weights = Random(seed), np.array(start, dtype=float)
    free = np.array([name not in course.held for name in Traits._fields])
    batches = -(-games // BATCH)
    for batch in range(batches):
        played = [pair for _ in range(BATCH) for pair in _play(course, weights, random)]
        standing_out = np.array([choice.standing_out[free] for choice, _ in played])
        inputs = np.hstack([standing_out, [choice.prospects for choice, _ in played]])
        gains = np.array([gain for _, gain in played])
        products = inputs.T @ inputs / len(inputs) + _RIDGE * np.eye(inputs.shape[1])
        way = np.linalg.solve(products, inputs.T @ gains / len(inputs))[: free.sum()]
        distance = np.mean((standing_out @ way) ** 2) / 2 + 1e-12
        weights[free] += way * np.sqrt(_STEP * (1 - batch / batches) / distance)
        yield Traits(*weights.round(1).tolist())


def _play(course: Course, weights: Floats, random: Random) -> list[tuple[_Choice, float]]:
    """Each choice that the learner made, with how much its lead grew from there to the end."""
    rules, company = random.choice(course.tables), random.choice(course.company)
    state, events = engine.start(rules, engine.shuffled_deal(rules, random))
    choices = []
    while (seat := state.turn) is not None:
        view, seen = engine.view_of(state, seat), engine.visible_events(events, seat)
        if seat and company != "itself":
            action = choose_action(company, view, seen, random)
            assert action
        else:
            asks, appraisal = engine.legal_asks(view), appraise(view, seen, Hearsay(rules, seen))
            traits = np.array([appraisal.traits(ask) for ask in asks], dtype=float)
            scores = traits @ weights
            chances = np.exp(scores - scores.max())
            [index] = random.choices(range(len(asks)), chances.tolist())
            action, usual = asks[index], chances @ traits / chances.sum()
            prospects = _prospects(state, seat, course.company.index(company))
            choices.append(_Choice(seat, _lead(state, seat), traits[index] - usual, prospects))
        state, news = engine.apply(state, action)
        events += news
    return [(choice, _lead(state, choice.seat) - choice.lead) for choice in choices]


def _lead(state: State, seat: int) -> float:
    """Over the mean of the others, in books of average worth."""
    others = (sum(state.scores) - state.scores[seat]) / (state.rules.seats - 1)
    return (state.scores[seat] - others) / (8 if state.rules.variant.points else 1)


def _prospects(state: State, seat: int, company: int) -> list[float]:
    """What foretells the result whichever ask is made. It sees every hand, and only cuts noise."""
    rules = state.rules
    hands = [Counter(rules.deck.group_of[card] for card in hand) for hand in state.hands]
    mine, others = hands[seat], [hand for at, hand in enumerate(hands) if at != seat]
    ours = Counter(mine.values())
    theirs = Counter(count for hand in others for count in hand.values())
    within_reach = sum(mine[g] + sum(hand[g] for hand in others) >= rules.book for g in mine)
    left = (len(state.pond) + sum(map(len, state.hands))) / len(rules.deck.cards)
    return [
        1,
        within_reach,
        *(ours[count] for count in (1, 2, 3)),
        *(theirs[count] / len(others) for count in (1, 2, 3)),
        *(left * (company == number) for number in range(len(Course([]).company))),
    ]
