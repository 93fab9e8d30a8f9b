"""Asks and claims, described to the networks by numbers of about 0 to 1.

No feature names a card or a seat, so there is no code that partners could agree on.
"""

import numpy as np

from games.deduction.teams import Floats, Indexes

from ..turn import SURE, Turn
from .conduct import Conduct
from .habits import capped
from .network import Features
from .outlook import Outlook

NEARLY_SURE = 0.95


def describe_table(turn: Turn, outlook: Outlook) -> Features:
    view, finish = turn.view, outlook.finish.sum(axis=0)
    return {
        "hand_size": len(view.hand) / 8,
        "sets_left": outlook.in_play.sum() / 8,
        "idle_asks": min(view.idle_asks, 50) / 50,
        "can_hit": outlook.can_hit,
        "best_partner_threat": finish[_partners(turn)].max(),
        "least_opponent_threat": finish[list(turn.moves.ask_targets)].min(),
        "misplaced_is_cancelled": view.rules.misplaced == "cancelled",
        "claim_anytime": view.rules.claim_anytime,
        "eight_seats": view.rules.seats == 8,
    }


def describe_sets(turn: Turn, conduct: Conduct, outlook: Outlook) -> dict[str, Floats]:
    partners, theirs = _partners(turn), turn.theirs
    secret = turn.in_hand & ~turn.shown
    unseen = ~turn.in_hand & ~turn.shown
    is_latest = np.arange(len(secret))[:, None] == conduct.latest_set
    elsewhere = ~np.eye(len(secret), dtype=bool)
    return {
        "held": turn.in_hand.sum(axis=1) / 3,
        "held_secretly": secret.sum(axis=1) / 3,
        "has_secret": secret.any(axis=1) * 1.0,
        "secrets_exposed": (secret / outlook.suspects).sum(axis=1),
        "has_asked": outlook.has_asked[:, turn.seat],
        "cards_asked_for": capped(outlook.asked_for[:, :, turn.seat].sum(axis=1), 3),
        "unseen": unseen.sum(axis=1) / 3,
        "untold": (unseen & ~outlook.asked_for[:, :, turn.seat]).sum(axis=1) / 3,
        "secrets_found": 1 / np.where(secret, np.maximum(outlook.suspects - 1, 1), 1).prod(axis=1),
        "at_stake": outlook.at_stake / 3,
        "placing": outlook.best_partner.prod(axis=1),
        "is_latest_set": is_latest[:, turn.seat],
        "partners_latest": is_latest[:, partners].any(axis=1),
        "opponents_latest": is_latest[:, theirs].any(axis=1),
        "team_lead": (outlook.chances[:, :, turn.ours].sum(axis=(1, 2)) - 3) / 2,
        "team_owns": outlook.owned,
        "sweep": outlook.sweep,
        "sweep_root": np.sqrt(outlook.sweep),
        "best_guess": outlook.best_guess,
        "sure_cards": outlook.sure_cards / 3,
        "tugs": capped(conduct.tugs, 12),
        "partners_shown": outlook.shown[:, partners].sum(axis=1) / 3,
        "partners_asking": outlook.has_asked[:, partners].sum(axis=1) / 2,
        "partners_holding": outlook.holds_any[:, partners].sum(axis=1) / 2,
        "partners_most": outlook.expected[:, partners].max(axis=1) / 2,
        "partners_finish": outlook.finish[:, partners].max(axis=1),
        "opponents_shown": outlook.shown[:, theirs].sum(axis=1) / 3,
        "opponents_asking": outlook.has_asked[:, theirs].sum(axis=1) / 2,
        "opponents_holding": outlook.holds_any[:, theirs].sum(axis=1) / 2,
        "opponents_most": outlook.expected[:, theirs].max(axis=1) / 2,
        "opponents_finish": outlook.finish[:, theirs].max(axis=1),
        "opponents_hide_none": outlook.unseen_theirs[:, 0],
        "opponents_hide_one": outlook.unseen_theirs[:, 1],
        "sure_cards_elsewhere": capped((elsewhere * outlook.sure_cards).sum(axis=1), 4),
        "best_guess_elsewhere": (elsewhere * outlook.best_guess).max(axis=1),
        "sweep_elsewhere": (elsewhere * outlook.sweep).max(axis=1),
    }


def describe_asks(
    turn: Turn, outlook: Outlook, sets: Indexes, cards: Indexes, targets: Indexes
) -> Features:
    card, pair = (sets, cards), (sets, targets)
    hit, is_shown = outlook.chances[sets, cards, targets], turn.shown[card]
    shown, expected, unseen = outlook.shown[pair], outlook.expected[pair], outlook.unseen[pair]
    loot, finish = outlook.loot[pair], outlook.finish[pair]
    last_shown = (shown == 1) * unseen[:, 0]
    last_hidden = (shown == 0) * unseen[:, 1] / (expected + 1e-6)
    other_loot = np.minimum(outlook.loot.sum(axis=0)[targets] - loot, 8)
    on_show, hiding = outlook.shown[sets, turn.theirs].sum(axis=1), outlook.unseen_theirs[sets]
    hidden = outlook.theirs.sum(axis=1)[sets] - on_show
    owned_if_shown = (on_show == 1) * hiding[:, 0]
    owned_if_hidden = (on_show == 0) * hiding[:, 1] / (hidden + 0.01)
    better = np.maximum(outlook.promise[sets] - outlook.promise[card][:, None], 0)
    better *= 2 * ~is_shown[:, None]
    return {
        "hit": hit * 2,
        "is_sure": hit > SURE,
        "cannot_hit": hit == 0,
        "below_best_target": (outlook.best_target[card] - hit) * 2,
        "card_is_shown": is_shown,
        "card_is_theirs": outlook.theirs[card],
        "card_at_partner": outlook.best_partner[card],
        "card_exposed": np.where(is_shown, 1, 1 / outlook.suspects[card]),
        "card_asked_before": outlook.asked_for[sets, cards, turn.seat],
        "card_partner_asked": outlook.asked_for[:, :, _partners(turn)].max(axis=2)[card],
        "card_opponent_asked": outlook.asked_for[:, :, turn.theirs].max(axis=2)[card],
        # Whoever leaves a more promising card alone seems to hold it.
        "passes_over_own": (better * turn.in_hand[sets]).sum(axis=1),
        "passes_over_others": (better * ~turn.in_hand[sets]).sum(axis=1),
        # What the answer would tell.
        "owned_if_hit": np.where(is_shown, owned_if_shown, owned_if_hidden),
        "sweep_if_hit": outlook.sweep[sets] / outlook.chances[card].max(axis=1),
        "theirs_if_miss": (outlook.theirs[card] - hit) / (1.01 - hit),
        "partner_if_miss": outlook.best_partner[card] / (1.01 - hit),
        "target_finish": finish,
        "target_shown": shown / 3,
        "target_expected": expected / 2,
        "target_last_card": np.where(is_shown, last_shown, last_hidden),
        "target_has_asked": outlook.has_asked[pair],
        "target_hand_size": np.array(turn.view.counts)[targets] / 8,
        "target_hand_hidden": outlook.hand_hidden[targets] / 8,
        # What a miss would let the target do.
        "risk_loot": (1 - hit) * loot / 2,
        "risk_loot_elsewhere": (1 - hit) * other_loot / 3,
        "risk_finish_elsewhere": (1 - hit) * (outlook.finish.sum(axis=0)[targets] - finish) * 2,
        "risk_stake": (1 - hit) * (outlook.may_ask.T * outlook.at_stake).sum(axis=1)[targets] / 4,
    }


def describe_claims(chances: Floats) -> Features:
    return {"right": chances, "nearly_sure": chances > NEARLY_SURE}


def _partners(turn: Turn) -> list[int]:
    return [seat for seat in turn.view.rules.allies(turn.seat) if seat != turn.seat]
