"""The review's coded sentences in the reader's language: as text, or in parts for a page."""

from collections.abc import Callable, Sequence
from typing import Any

from django.urls import reverse

from games import review
from games.common.wording import translated
from games.review.themes import THEME_OF, THEMES
from games.review.wording import QUOTED, SENTENCES, say

Json = dict[str, Any]


def worded(stored: Json, names: Sequence[str]) -> Json:
    """A stored review in the reader's language, with its players' names of today."""
    if stored["version"] < review.VERSION:
        stored = _as_written(stored)
    said = _with_remarks(stored, lambda says: {"text": review.in_words(says, translated)})
    return review.named(said, names)


def _as_written(outdated: Json) -> Json:
    """One that could not be made again. A sentence that has gone is quoted in its English."""

    def kept(remark: Json) -> Json:
        is_known = all(each["code"] in SENTENCES for each in remark["says"])
        says = remark["says"] if is_known else [say(QUOTED, text=remark["text"])]
        return {"theme": THEME_OF.get(remark.get("kind", ""))} | remark | {"says": says}

    moves = [move | {"remarks": [*map(kept, move["remarks"])]} for move in outdated["moves"]]
    unknown = {"lapses": None, "work_on": None}
    return outdated | {"moves": moves, "players": [unknown | each for each in outdated["players"]]}


def review_in_parts(worded: Json) -> Json:
    """Also with the title and the addresses of each player's thing to work on."""

    def with_advice(player: Json) -> Json:
        if not (work := player["work_on"]):
            return player
        place = worded["variant"], work["theme"]
        links = {name: reverse(f"theme-{name}", args=place) for name in ("lesson", "drills")}
        return player | {"work_on": work | links | {"title": THEMES[work["theme"]].title}}

    said = _with_remarks(worded, lambda says: {"parts": review.in_parts(says, translated)})
    return said | {"players": [*map(with_advice, said["players"])]}


def square_in_parts(answer: Json) -> Json:
    """The reasons for a square. A whole grid has no sentences, and is left as it is."""
    if reading := answer.get("reading"):
        parts = review.in_parts(reading["says"], translated)
        return answer | {"reading": reading | {"parts": parts}}
    if answer.get("rule"):
        return answer | {"rule": review.in_words(answer["says"], translated)}
    return answer


def hint_in_parts(answer: Json) -> Json:
    if not (hint := answer["hint"]):
        return answer
    parts = {name: review.in_parts(says, translated) for name, says in hint["says"].items()}
    return {"hint": hint | {"parts": parts}}


def _with_remarks(data: Json, fields_from: Callable[[list[Json]], Json]) -> Json:
    moves = [
        move | {"remarks": [remark | fields_from(remark["says"]) for remark in move["remarks"]]}
        for move in data["moves"]
    ]
    return data | {"moves": moves}
