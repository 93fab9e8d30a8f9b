from games.review import Cell, hint, look_back, with_names
from games.review.perspective import Perspective
from tests.review.games import NAMES, constructed

HANDS = ["2C 3C 4C 5C 9C", "TC", "6C JC", "QC", "KC", "7C AC"]
GAME = constructed("literature", HANDS, ["2>1 7C", "1>4 9C", "4>3 AC", "3>0 JC", "0>5 7C"])


def chances(known, subject):
    return next(row["chances"] for row in known["rows"] if row["subject"] == subject)


def test_the_grid_differs_by_viewer_and_by_move():
    assert chances(look_back(GAME, 0, 0, None), "7C") == [0, 0.2, 0.2, 0.2, 0.2, 0.2]
    assert chances(look_back(GAME, 0, 5, None), "7C") == [0, 0, 0, 0, 0, 1]
    assert chances(look_back(GAME, 0, None, None), "7C") == [0.167] * 6
    assert chances(look_back(GAME, 1, 0, None), "7C")[:3] == [0, 0, 0]
    assert chances(look_back(GAME, 5, None, None), "7C") == [1, 0, 0, 0, 0, 0]


def test_a_certainty_names_the_asks_behind_it():
    # Cy holds a low club and lacks the 7, and Ann has all the others.
    reasons = look_back(GAME, 4, 0, Cell("6C", 2))
    assert reasons["basis"] == "events"
    assert [(each["move"], each["event"]["wanted"]) for each in reasons["events"]] == [(1, "7C")]
    assert reasons["rule"].startswith("Whoever asks must already hold a card of that set")
    assert look_back(GAME, 4, 0, Cell("7C", 1))["rule"] is None  # Ben said no.
    assert look_back(GAME, 4, 0, Cell("2C", 3)) == {"basis": "own_hand", "events": []}
    open_square = look_back(GAME, 4, 0, Cell("7C", 3))
    assert (open_square["basis"], open_square["events"]) == (None, [])


def test_go_fish_has_a_row_for_each_rank_and_a_column_for_the_pond():
    game = constructed("go-fish", ["KC KD KH 2C 3C 4C 5C", "KS 6C 7C 8C 9C TC JC"], ["1>0 K"])
    rows = {row["subject"]: row for row in look_back(game, 0, 0, None)["rows"]}
    assert len(rows) == 13
    assert rows["K"]["chances"][1] + rows["K"]["pond"] == 1
    assert "K" not in {row["subject"] for row in look_back(game, 1, 0, None)["rows"]}
    assert look_back(game, 1, 0, Cell("K", 1))["basis"] is None


def test_a_hint_gives_a_move_and_its_reason():
    game = constructed("go-fish", ["KC KD KH 2C 3C 4C", "5C 6C 7C 8C 9C TC", "KS"], ["2>1 K"])
    advice = hint(Perspective(game, 0).at(1))
    assert advice["action"] == {"seat": 0, "type": "ask", "target": 2, "rank": "K"}
    assert with_names(advice["advice"], NAMES) == "Ask Cy for kings."
    assert with_names(advice["reason"], NAMES) == (
        "Cy is sure to have a king, as move 1 showed. A hit lets you finish the kings."
    )
    assert hint(Perspective(game, 1).at(1)) is None


def test_a_hint_spells_out_a_claim():
    game = constructed(
        "russian-fish",
        ["2C 3C 4C 5C 6C", "7C", "9C", "TC", "JC", "QC"],
        ["2>1 7C", "2>1 TC", "1>0 JC"],
    )
    advice = hint(Perspective(game, 0).at(3))
    assert with_names(advice["advice"], NAMES) == (
        "Claim the low clubs. Cy has the 7 of clubs. You have the rest."
    )
    assert "cannot go wrong" in advice["reason"]


def test_the_largest_six_seat_game_is_counted_exactly():
    game = constructed("canadian-fish", [""] * 6, [])
    assert look_back(game, 0, 0, None)["exact"]
    assert look_back(game, 0, None, None)["exact"]
