"""What each move is worth to the mover's side, in books or sets, from the mover's sight alone.

A move's worth is a weighted sum of named measures, so a difference can be traced to its reason.
"""

from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from games.deduction.teams import Floats
from games.engine import Ask, Claim, legal_asks, legal_moves

from .perspective import Sight
from .position import SURE, Position
from .weights import weights_of

Concern: TypeAlias = Literal["gain", "danger", "secrecy", "exposure", "delay"]
Measures: TypeAlias = dict[str, Floats]

# Below this, a claim is not considered unless it is forced or was played.
LEAST_CLAIM = 0.3


class Appraisal:
    """For a seat that may ask or claim."""

    def __init__(self, sight: Sight) -> None:
        self.sight, self.position = sight, Position(sight)
        self.asks = legal_asks(sight.view)
        self._rows = {ask: row for row, ask in enumerate(self.asks)}

    @cached_property
    def claims(self) -> dict[Claim, float]:
        """The likeliest claim of each set worth considering, with its chance."""
        at, reading = self.position, self.sight.reading
        bounds = at.cards[:, :, at.allies].max(axis=2).min(axis=1)
        claims = (
            Claim(at.seat, reading.best_claim(group))
            for group in legal_moves(self.sight.view).claim_groups
            if not self.asks or bounds[at.heard.numbers[group]] >= LEAST_CLAIM
        )
        chances = {claim: reading.likely_claim(claim.holders) for claim in claims}
        return {c: each for c, each in chances.items() if each >= LEAST_CLAIM or not self.asks}

    def likely(self, action: Ask | Claim) -> float:
        """The chance of success."""
        if isinstance(action, Ask):
            return self.sight.reading.likely(action.wanted, action.target)
        return self.sight.reading.likely_claim(action.holders)

    def finishes(self, ask: Ask) -> bool:
        """Whether a hit would very likely let the mover finish the group in this turn."""
        at = self.position
        card = at.rules.deck.position.get(ask.wanted, 0) % at.size
        return bool(at.runs[at.heard.numbers[ask.wanted], card, ask.target] > 0.9)

    def worth(self, action: Ask | Claim) -> float:
        if isinstance(action, Ask):
            return float(self._totals[self._rows[action]])
        chance = self.likely(action)
        if chance == 1 or not self.asks:
            # The turn goes on, with nothing left to lose in this set.
            best = np.max(self._totals - self._by_concern["delay"]) if self.asks else 0
            return float(best) + chance - 1
        measures = self.claim_measures(action)
        weights = weights_of(self.sight.view.rules, "claims", measures)
        return float(self._totals.max() + np.array([*measures.values()]) @ weights)

    def concern(self, ask: Ask, *concerns: Concern) -> float:
        """Some parts of an ask's worth."""
        row = self._rows[ask]
        return float(sum(self._by_concern[concern][row] for concern in concerns))

    @cached_property
    def ranking(self) -> list[tuple[Ask | Claim, float]]:
        """Moves and their worth: best first, a claim before an equal ask, and without bluffs."""
        asks = zip(self.asks, self._totals.tolist(), strict=True)
        moves: list[tuple[Ask | Claim, float]] = [(c, self.worth(c)) for c in self.claims]
        moves += [(ask, worth) for ask, worth in asks if ask.card not in self.sight.view.hand]
        return sorted(moves, key=lambda move: -round(move[1], 9))

    @cached_property
    def best_ask(self) -> tuple[Ask, float] | None:
        return next(((move, worth) for move, worth in self.ranking if isinstance(move, Ask)), None)

    @cached_property
    def _by_concern(self) -> dict[Concern, Floats]:
        rules = self.sight.view.rules
        return {
            concern: weights_of(rules, "asks", measures) @ np.array([*measures.values()])
            for concern, measures in self.ask_measures.items()
        }

    @cached_property
    def _totals(self) -> Floats:
        return np.asarray(np.sum([*self._by_concern.values()], axis=0))

    @cached_property
    def ask_measures(self) -> dict[Concern, Measures]:
        """Each measure has a value for each of `asks`."""
        at, view = self.position, self.sight.view
        rules, size = view.rules, at.size
        group = np.array([at.heard.numbers[ask.wanted] for ask in self.asks], np.intp)
        card = np.array([rules.deck.position.get(a.wanted, 0) % size for a in self.asks], np.intp)
        target = np.array([ask.target for ask in self.asks], np.intp)
        named = np.array([(ask.wanted, at.seat) in at.heard.named for ask in self.asks], np.bool_)

        hit = at.hits[group, card, target]
        miss, points = 1 - hit, at.points[group]
        held, share, in_pond = at.held[group] / size, at.share[group], at.in_pond[group] / size
        run = hit * at.runs[group, card, target] * points
        run_by_group = np.zeros(len(at.held))
        np.maximum.at(run_by_group, group, run)
        shown = at.shown[group, card] & (rules.ask == "card")
        partners = at.allies & (np.arange(rules.seats) != at.seat)
        rivals = (at.holds * ~at.allies).sum(axis=1)[group]
        # Who has the turn after a miss.
        heir = np.full_like(target, (at.seat + 1) % rules.seats) if rules.hand_size else target
        threats = at.threats * at.points[:, None]
        added = (at.threats_if_named - at.threats) * at.points[:, None]
        # A hit that finishes nothing only puts off the miss.
        other_threats = at.share @ threats - at.share[group, None] * threats[group]
        later_threat = other_threats[:, target].min(axis=1, initial=1)
        admits = (at.known[group, at.seat] == 0) * (held > 0) * points
        secret = (held - at.heard.shown_counts[group, at.seat] / size) * admits

        waiting = np.zeros(len(at.held))
        for claim, chance in self.claims.items():
            waiting[at.heard.numbers[claim.holders[0][0]]] = chance**4
        threat_to_ours = (at.share @ threats)[heir]
        measures: dict[Concern, Measures] = {
            "gain": {
                "hit": hit,
                "sure": np.where(hit > SURE, 1.0, 0.0),
                "hit_points": hit * (points - 1),
                "hit_share": hit * share * points,
                "hit_share_squared": hit * share**2 * points,
                "hit_held": hit * held * points,
                "hit_shown": hit * shown,
                "haul": at.expected[group, target] / size * (rules.ask == "rank"),
                "run": run,
                "run_squared": run**2 / points,
                "miss_best_hit": miss * hit.max(initial=0),
                "miss_best_run": miss * run.max(initial=0),
                "miss_other_runs": miss * (run_by_group.sum() - run_by_group[group]),
                "miss_own_run": miss * run_by_group[group],
                "share": share,
                "held": held,
                "contested": threats.max(axis=1)[group],
                "none_held": 1.0 * (held == 0),
                "partner_asked": np.minimum(at.hinted[:, partners].sum(axis=1), 1.0)[group],
                "tells_partners": miss * share**4 * (~named & ~shown) * (held > 0) * rules.teams,
                "miss_shown": miss * shown,
                "bluff": np.where(at.mine[group, card] & (rules.ask == "card"), 1.0, 0.0),
            },
            "danger": {
                "miss_threat": miss * threats.sum(axis=0)[heir],
                "miss_threat_to_ours": miss * threat_to_ours,
                "hit_then_threat": (hit - run / points) * later_threat * rules.teams,
                "miss_loot": miss * at.loot.sum(axis=0)[heir] / size,
                "miss_their_cards": miss * np.array(view.counts)[heir] / 10,
            },
            "secrecy": {
                "admits": admits,
                "admits_cards": secret,
                "admits_to_rivals": secret * rivals,
                "admits_in_pond": secret * in_pond,
                "miss_admits_cards": miss * secret,
                "miss_adds_threat": miss * added[group, heir],
                "miss_adds_any_threat": miss * added.max(axis=1)[group],
            },
            "exposure": {
                "hit_shows_card": (hit * points - run) * ~shown,
                "hit_in_pond": hit * in_pond,
                "hit_held_in_pond": hit * in_pond * held,
                "hit_leaves_rivals": (hit * points - run) * (rivals - at.holds[group, target]),
            },
            "delay": {
                "miss_set_waiting": miss * waiting.sum(),
                "miss_set_in_reach": miss * (waiting @ threats)[heir],
            },
        }
        if rules.teams:
            hidden = at.expected - at.heard.shown_counts
            measures["gain"] |= {
                "run_contested": run * (at.share * threats.max(axis=1))[group],
                "guess_near_run": np.sqrt(at.cards.max(axis=2).prod(axis=1))[group] * ~shown,
                # Whatever is asked now, the turn will most likely have to go to someone.
                "threat_anyway": miss * threat_to_ours.min(initial=1),
                "miss_certain": 1.0 * (hit == 0),
                "miss_likelier_seat": at.cards[:, :, ~at.allies].max(axis=2)[group, card] - hit,
            }
            measures["exposure"] |= {
                "hit_may_be_taken_back": (hit - run) * shown,
                "partner_hiding": hidden[:, partners].max(axis=1)[group] / size * ~shown,
            }
        return measures

    def claim_measures(self, claim: Claim) -> dict[str, float]:
        """For a claim that may be wrong. They give its worth above that of the best ask."""
        at = self.position
        group = at.heard.numbers[claim.holders[0][0]]
        chance = self.likely(claim)
        all_ours = float(at.cards[group][:, at.allies].sum(axis=1).prod())
        return {
            "claim": 1,
            "chance": chance,
            "doubt_squared": (1 - chance) ** 2,
            "all_ours": all_ours,
            "share": float(at.share[group]),
            "cancelled": max(all_ours - chance, 0) * (at.rules.misplaced == "cancelled"),
            "threat": float(at.threats[group].max()),
        }
