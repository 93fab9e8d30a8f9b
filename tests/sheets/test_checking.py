import json
from io import StringIO

import pytest
from django.core.management import call_command

from games import engine, sheets
from tests.sheets.games import ask, claim, sheet_of, whole_sheet

HIT = True
EIGHT_HITS = [ask(0, 1, card, HIT) for card in ["2C", "3C", "4C", "5C", "6C", "7C", "9C", "TC"]]
CLASHES = [
    (
        sheet_of(ask(0, 1, "2C"), ask(2, 1, "3C")),
        (0, 1),
        "Entries 1 and 2 cannot both be true. After entry 1, Ben has the turn. "
        "In entry 2, Cleo moves.",
    ),
    (sheet_of(ask(1, 0, "2C"), first=0), (0,), "Ann has the first turn."),
    (sheet_of(ask(0, 2, "2C")), (0,), "Entry 1 cannot be right. That player is on your team."),
    (
        sheet_of(ask(0, 1, "2C", HIT), ask(0, 1, "9H"), ask(1, 2, "2C", HIT)),
        (0, 2),
        "In entry 1, Ann gets the 2 of clubs. In entry 3, Cleo has the 2 of clubs.",
    ),
    (
        sheet_of(ask(0, 1, "2C"), ask(1, 0, "9H"), ask(0, 1, "2C", HIT)),
        (0, 2),
        "In entry 1, Ben does not have the 2 of clubs. In entry 3, Ben has the 2 of clubs.",
    ),
    (
        sheet_of(ask(0, 1, "2C"), ask(1, 0, "2C", HIT)),
        (0, 1),
        "In entry 1, Ann asks for the 2 of clubs, and so does not have it.",
    ),
    (
        sheet_of(ask(0, 1, "2C"), ask(1, 2, "9H"), claim(2, "222444")),
        (0, 2),
        "In entry 1, Ann asks for one of the low clubs, and so must hold one. "
        "But Ann could not have had one then.",
    ),
    (
        sheet_of(*(ask(seat, seat + 1, "2C") for seat in range(5))),
        (0, 1, 2, 3, 4),
        "Nobody could have the 2 of clubs.",
    ),
    (sheet_of(claim(0, "000222"), ask(0, 1, "2C")), (0, 1), "takes the low clubs out of play"),
    (
        sheet_of(*EIGHT_HITS, ask(0, 1, "JC"), variant="russian-fish"),
        (7, 8),
        "After entry 8, Ben has no cards.",
    ),
    (
        sheet_of(
            *(ask(0, 1, card, HIT) for card in ["2C", "3C", "4C", "5C", "9C", "TC", "JC"]),
            ask(0, 1, "9H"),
            ask(1, 0, "2H"),
            ask(0, 1, "9D"),
            ask(1, 0, "2D"),
        ),
        (0, 1, 2, 3, 4, 5, 6, 8, 10),
        "Ben would have started with more than 8 cards.",
    ),
    (
        sheet_of(ask(0, 1, "2C", HIT), hands_at_end={"3": ["2c"]}),
        (0,),
        "The cards held at the end do not fit entry 1. In entry 1, Ann gets the 2 of clubs. "
        "At the end, Dev has the 2 of clubs.",
    ),
]


@pytest.mark.parametrize(("sheet", "entries", "words"), CLASHES)
def test_a_contradiction_names_its_entries(sheet, entries, words):
    with pytest.raises(sheets.Contradiction) as caught:
        sheets.check_sheet(sheets.sheet_from_json(sheet))
    assert words in str(caught.value)
    assert (caught.value.entries, caught.value.action) == (entries, entries[-1])


def test_a_game_that_stops_early_asks_only_for_cards_that_it_cannot_place():
    sheet = whole_sheet()
    game = sheets.game_from_json(sheet)
    early = sheets.sheet_to_json(engine.Replay(game.rules, game.deal, game.actions[:12]))
    hands = early.pop("hands_at_end")
    with pytest.raises(sheets.Unplaced) as caught:
        sheets.game_from_json(early)
    moved = {entry["card"] for entry in early["actions"] if entry.get("hit")}
    assert moved
    assert moved.isdisjoint(caught.value.cards)
    # The last hand is whatever is left.
    assert sheets.game_from_json(early | {"hands_at_end": [*hands[:-1], []]}).deal == game.deal


def test_after_a_hand_empties_any_teammate_may_be_next():
    sheet = sheet_of(claim(0, "000000"), variant="literature", seats=8, players=None)
    assert sheets.check_sheet(sheets.sheet_from_json(sheet)).on_turn == [2, 4, 6]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"variant": "go-fish"}, "Only a team game"),
        ({"seats": "6"}, "is for 4, 6 or 8 players"),
        ({"first": 6}, '"first"'),
        ({"players": [{"name": 1}] * 6}, '"players"'),
        ({"actions": [ask(0, 1, "2C", "yes")]}, '"hit"'),
        ({"actions": [ask(-1, 0, "2C")]}, "The seats are 0 to 5"),
        ({"actions": [ask(0, 9, "2C")]}, "Ask one of the other players"),
        ({"actions": [ask(0, 1, "8C")]}, "not in this game"),
        ({"actions": [claim(0, "000000", "000009")]}, '"actual"'),
        ({"actions": [claim(0, "000001")]}, "your own team"),
        ({"hands_at_end": [["2C"]]}, "each of 6 seats"),
        ({"hands_at_end": {"0": [["2C"]]}}, "is not a card"),
    ],
)
def test_a_malformed_sheet_is_told_why(fields, words):
    with pytest.raises(engine.RefusedReplay, match=words):
        sheets.game_from_json(sheet_of() | fields)


@pytest.mark.parametrize("command", ["replay", "review"])
def test_the_commands_read_a_sheet_as_they_do_its_game(command, tmp_path):
    game = sheets.game_from_json(whole_sheet())
    game = engine.Replay(game.rules, game.deal, game.actions[:4])
    file, out = tmp_path / "games.json", StringIO()
    file.write_text(json.dumps([sheets.sheet_to_json(game), engine.replay_to_json(game)]))
    call_command(command, str(file), stdout=out)
    from_sheet, from_replay = out.getvalue().splitlines()
    assert from_sheet == from_replay
