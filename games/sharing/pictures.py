"""What a preview's picture shows. Workers import this module, so it must not import Django."""

from hashlib import sha256
from typing import NamedTuple

WIDTH, HEIGHT = 1200, 630
#: Raise this after a change to the art or the layout, and every picture is drawn again.
VERSION = 1
#: The face of someone who has no portrait: the first letter of their name.
INITIAL = "initial"


class Words(NamedTuple):
    text: str
    #: What is drawn instead, if the font lacks a letter of someone's name.
    otherwise: str = ""


class Row(NamedTuple):
    """A player or a rating."""

    name: Words
    note: str = ""
    figure: str = ""
    face: str = ""  # `INITIAL`, or a symbol in the sprite of the pack.
    won: bool = False


class Team(NamedTuple):
    players: tuple[Row, ...]
    score: int
    won: bool


class Picture(NamedTuple):
    """All that is drawn, so two that are equal look the same."""

    site: str
    language: str
    heading: Words
    above: str = ""
    below: str = ""
    rows: tuple[Row, ...] = ()
    teams: tuple[Team, ...] = ()
    cards: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        return sha256(repr((VERSION, self)).encode()).hexdigest()[:24]


def draw(picture: Picture) -> bytes:
    """A PNG. The import is here so that only a worker that draws loads the libraries."""
    from games.sharing import drawing

    return drawing.png(picture)
