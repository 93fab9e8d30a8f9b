"""Seeded games under every set of team rules. FISH_TEST_SHEETS=20 plays that many of each."""

import os
from collections import Counter
from copy import deepcopy
from itertools import pairwise
from random import Random

import pytest

from games import engine, sheets
from tests.engine.games import ALL_RULES, describe
from tests.sheets.games import brisk_game, without_passes

TEAM_RULES = [rules for rules in ALL_RULES if rules.teams]
ROUNDS = int(os.environ.get("FISH_TEST_SHEETS", "1"))


@pytest.mark.parametrize("round_", range(ROUNDS))
def test_every_deal_comes_back_and_every_slip_is_placed(round_, record_property):
    outcomes = []
    for rules in TEAM_RULES:
        random = Random(f"{round_} {describe(rules)}")
        game = brisk_game(rules, random)
        sheet = sheets.sheet_to_json(game)
        for entry, following in pairwise(sheet["actions"]):
            following["note"] = entry["type"] == "pass" or None
        bare = without_passes(sheet)
        told = sheets.game_from_json(sheet if random.random() < 0.2 else bare)
        assert told.deal.hands == game.deal.hands, describe(rules)
        assert _asks_and_claims(told) == _asks_and_claims(game), describe(rules)
        assert told.final_state() == game.final_state(), describe(rules)
        outcomes.append(_judge(*_with_a_slip(random.choice([sheet, bare]), rules, random)))
    record_property("outcomes", dict(Counter(outcomes)))
    assert {"legal", "two entries", "counting"} <= set(outcomes)


def _asks_and_claims(game):
    return [action for action in game.actions if not isinstance(action, engine.Pass)]


def _with_a_slip(sheet, rules, random):
    sheet = deepcopy(sheet)
    at = random.randrange(len(sheet["actions"]))
    entry = sheet["actions"][at]
    field = random.choice(
        ["dropped", "dropped", *(name for name in entry if name not in ("type", "note"))]
    )

    def another_seat(seat):
        return (seat + random.choice([1, 2, 2, 2])) % rules.seats

    if field == "dropped":
        del sheet["actions"][at]
    elif field == "hit":
        entry["hit"] = not entry["hit"]
    elif field == "card":
        entry["card"] = random.choice([card for card in rules.deck.cards if card != entry["card"]])
    elif field in ("holders", "actual"):
        card = random.choice(sorted(entry[field]))
        entry[field][card] = another_seat(entry[field][card])
    else:
        entry[field] = another_seat(entry[field])
    return sheet, at


def _judge(sheet, slip):
    try:
        told = sheets.game_from_json(sheet)
    except sheets.Unplaced:
        return "unplaced"
    except sheets.Contradiction as refusal:
        return _judge_refusal(sheet, slip, refusal)
    # The engine, which knows nothing of sheets, plays it and hears what the sheet says.
    assert _heard(sheets.sheet_to_json(told)) == _heard(sheet)
    return "legal"


def _heard(sheet):
    return [
        entry | {"note": None, "actual": entry.get("actual", entry.get("holders"))}
        for entry in without_passes(sheet)["actions"]
    ]


def _judge_refusal(sheet, slip, refusal):
    actions = sheet["actions"]
    named = [*refusal.entries, *[len(actions)] * refusal.at_end]
    assert named[-1] >= slip, "all was true until the slip"
    sheets.check_sheet(
        sheets.sheet_from_json(sheet | {"actions": actions[: named[-1]], "hands_at_end": None})
    )
    if any(words in str(refusal) for words in ("started with", "no cards", "leave", "is over")):
        return "counting"  # Any earlier entry can have a part in how many cards a player has.
    if named[0] > slip and any(entry.get("note") for entry in actions[named[0] : named[-1] + 1]):
        return "counting"  # The turn was truly passed, by someone whom the slip left with a card.
    if "has the first turn" in str(refusal):
        named.insert(0, -1)  # `first` stands before every entry.
    if len(named) == 1:
        assert named == [slip] or "claim the sets" in str(refusal) or "pass" in str(refusal).lower()
        return "one entry"
    assert named[0] <= slip, "the slip is one of the entries named, or lies between them"
    return "two entries" if len(named) == 2 else "several entries"
