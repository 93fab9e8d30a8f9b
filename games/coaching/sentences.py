"""The review's coded sentences in the reader's language: as text, or in parts for a page."""

from collections.abc import Callable, Sequence
from typing import Any

from games import review
from games.common.wording import translated

Json = dict[str, Any]


def worded(stored: Json, names: Sequence[str]) -> Json:
    """A stored review in the reader's language, with its players' names of today."""
    said = _with_remarks(stored, lambda says: {"text": review.in_words(says, translated)})
    return review.named(said, names)


def review_in_parts(worded: Json) -> Json:
    return _with_remarks(worded, lambda says: {"parts": review.in_parts(says, translated)})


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
