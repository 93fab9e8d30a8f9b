"""What lessons are made of. The judge works out every answer that is not simply dictated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from games import engine
from games.engine import Action, Ask, Deal, Replay, Rules
from games.puzzles import proving, stock
from games.puzzles.finding import Found, as_puzzle, position_in
from games.review.wording import QUOTED, say

TOLD = "lesson"  # The kind of a step whose answers are given, not worked out.
DRILLS = 3


class Step(NamedTuple):
    """A drill has no title and no question of its own, unless its answers are dictated."""

    make: Callable[[], tuple[Replay, Found]]
    title: str = ""
    question: str = ""
    is_drill: bool = False


@dataclass(frozen=True, eq=False)
class Lesson:
    slug: str
    title: str
    idea: str
    variant: str
    theme: str  # whose lapses lead here, if any do
    guided: tuple[Step, ...]
    drills: tuple[Step, ...]
    ids: tuple[str, ...] = ()  # of its first steps, where they are not named after the lesson

    @property
    def steps(self) -> Mapping[str, Step]:
        """By id. Progress is stored under these, so a new step must not take an old one's."""
        named = (
            f"{self.slug}-{number}" for number in range(len(self.ids) + 1, len(self.guided) + 1)
        )
        drills = {f"{self.slug}-drill-{n}": step for n, step in enumerate(self.drills, 1)}
        return dict(zip((*self.ids, *named), self.guided, strict=True)) | drills


class Path(NamedTuple):
    title: str
    summary: str
    variant: str  # to play once it has begun
    lessons: tuple[Lesson, ...]


def asks(rules: Rules, written: str) -> list[Action]:
    """Each is the asker's seat, the seat asked, and the rank or the card."""
    return [Ask(int(ask[0]), int(ask[1]), **{rules.ask: ask[2:]}) for ask in written.split()]


def script(rules: Rules, hands: str, moves: str, pond: str = "") -> Replay:
    """Slashes part the hands. The rest of the deck lies under `pond`."""
    held, actions = tuple(tuple(hand.split()) for hand in hands.split("/")), asks(rules, moves)
    named = f"{hands} {pond}".replace("/", " ").split()
    rest = (card for card in rules.deck.cards if card not in named)
    first = actions[0].seat if actions else 0
    return Replay(rules, Deal(held, (*pond.split(), *rest), first), tuple(actions))


def worked(game: Replay, kind: str, title: str, question: str, watch: range | None = None) -> Step:
    """The pupil watches these moves, or else them all, and makes the next."""
    moves = range(len(game.actions)) if watch is None else watch

    def make() -> tuple[Replay, Found]:
        found = as_puzzle(position_in(game, moves.stop), kind, moves.stop)
        assert found, f"The judge does not agree with {title!r}."
        return game, found | {"start": moves.start}

    return Step(cache(make), title, question)


def told(
    game: Replay,
    watch: range,
    answers: str,
    title: str,
    question: str,
    then: str,
    drill: bool = False,
) -> Step:
    found = Found(
        kind=TOLD,
        theme="",
        position=watch.stop,
        start=watch.start,
        solutions=[engine.action_to_json(each) for each in asks(game.rules, answers)],
        proofs=[[proving.Step(move=None, says=[say(QUOTED, text=then)])]],
        rating=0,
    )
    return Step(lambda: (game, found), title, question, drill)


def example(variant: str, theme: str, title: str, question: str = "", says: str = "") -> Step:
    """The stock's easiest of its sort. `says` is the sentence that opens or ends its proof."""
    return Step(partial(_easiest, variant, theme, says, 0), title, question)


def drills(variant: str, theme: str, says: str = "", after: int = 1) -> tuple[Step, ...]:
    """The next easiest, `after` those that other steps use."""
    places = range(after, after + DRILLS)
    return tuple(Step(partial(_easiest, variant, theme, says, n), is_drill=True) for n in places)


@cache
def _easiest(variant: str, theme: str, says: str, place: int) -> tuple[Replay, Found]:
    fitting = (
        (game["replay"], puzzle)
        for game in stock.read()
        for puzzle in game["puzzles"]
        if (game["replay"]["variant"], puzzle["theme"]) == (variant, theme)
        and says in ("", *(puzzle["proofs"][0][end]["says"][end]["code"] for end in (0, -1)))
    )
    in_order = sorted(fitting, key=lambda each: (each[1]["rating"], each[1]["position"]))
    written, puzzle = in_order[place]
    return engine.replay_from_json(written), puzzle
