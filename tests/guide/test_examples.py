"""The notes on an example are prose, so pin down the play that they describe."""

from dataclasses import replace

import pytest

from games.engine import IllegalAction, rules_for
from games.guide.examples import EXAMPLES
from tests.guide.helpers import words_of

# For each move: hit, miss, refused or claim, and then who has the turn.
PLAY = {
    "go-fish": ("h0 h0 m1 h1 m1 m2 r2 h2", (1, 0, 0)),
    "authors": ("h0 m2 h2 m3 h3 h3 h3", (0, 0, 0, 15)),
    "happy-families": ("h0 m1 r1 h1 m0 h0", (1, 0, 0)),
    "russian-fish": ("h0 m1 h1 h1 m2 m3 h3 c3", (0, 1) * 3),
    "literature": ("r0 h0 m1 r1 m2 h2 c2", (0, 0) * 3),
    "canadian-fish": ("m1 h1 h1 m2 c2", (0, 1) * 3),
}


def in_brief(frame):
    kinds = {"Not allowed": "r", "hands over": "h", "says": "m", "The claim": "c"}
    (kind,) = (letter for words, letter in kinds.items() if words in frame.happened[0])
    return f"{kind}{frame.state.turn}"


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_plays_out_as_its_notes_say(name):
    example = EXAMPLES[name]
    deal, *moves = example.frames
    assert (example.rules.variant.name, example.rules.is_default) == (name, True)
    assert not deal.state.books
    assert (" ".join(map(in_brief, moves)), moves[-1].state.scores) == PLAY[name]


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_step_is_on_the_page_without_javascript(client, db, name):
    words = words_of(client.get(f"/rules/{name}/").text)
    for frame in EXAMPLES[name].frames:
        assert " ".join([frame.heading, *frame.happened, frame.note]) in words


def test_in_the_classic_example_a_player_asks_back_for_her_only_low_club():
    example = EXAMPLES["russian-fish"]
    assert [frame.hands[1].cards for frame in example.frames[:4]] == [("7C",), (), (), ("7C",)]
    with pytest.raises(IllegalAction, match="low clubs"):
        replace(example, rules=rules_for("literature", 6)).frames  # noqa: B018


def test_an_example_cannot_call_a_legal_move_refused():
    example = EXAMPLES["go-fish"]
    with pytest.raises(ValueError, match="The rules allow this"):
        replace(example, moves=(example.moves[0]._replace(refused=True),)).frames  # noqa: B018
