"""Files of games, as people save them: JSON or NDJSON, in whatever an editor made of it."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .errors import quoted
from .replay import RefusedReplay

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_GAMES = 50_000
MAX_GAME_CHARACTERS = 1024 * 1024

# A BOM can be mid-file, after `cat a b`, and so can an empty array.
# The group is atomic for Debian 12's Python, which otherwise keeps the "[" of a failed try.
_BETWEEN_GAMES = re.compile(r"(?>[\s\ufeff\x1a]+|\[\s*\])*+")
_SPACE = re.compile(r"\s*+")
_NEXT_GAME = re.compile(r"\n\ufeff?(?=\{)")
_FIRST_SLICE = 1024
_LONGEST_TOKEN = len(r"\ud83d\udc1f")  # A slice that ends inside one fails at its start.


class Entry(NamedTuple):
    """One game's JSON, or why it could not be read."""

    line: int
    data: object = None
    error: RefusedReplay | None = None


def read_games(content: bytes) -> Iterator[Entry]:
    """Every game in a file, in order. A broken line spoils only itself."""
    if len(content) > MAX_FILE_BYTES:
        yield _refused(1, f"The file is over {MAX_FILE_BYTES // 2**20} MiB. Split it up.")
        return
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        problem = f"Byte {error.start + 1:,} of the file is not {error.encoding.upper()} text."
        yield _refused(1, f"{problem} Save the file as UTF-8.")
        return
    text = text.replace("\r\n", "\n")
    text = text.replace("\r", "\n")
    count = sum(1 for _ in islice(_Reader(text), MAX_GAMES + 1))
    if count > MAX_GAMES:
        yield _refused(1, f"The file holds over {MAX_GAMES:,} games. Split it up.")
    elif count:
        yield from _Reader(text)
    else:
        yield _refused(1, "The file holds no game.")


class _Unreadable(ValueError):
    pass


class _Reader:
    """Parses a game at a time, even in an array, so memory and time follow one game's size."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
        self._at = 0
        self._line = 1
        self._reached = 0  # How far the last parse may have read.

    def __iter__(self) -> Iterator[Entry]:
        text, read_twice = self._text, 0
        while self._skip(_BETWEEN_GAMES) < len(text):
            in_array = text[self._at] == "["
            try:
                if in_array:
                    yield from self._items()
                else:
                    yield self._game()
            except _Unreadable as error:
                yield _refused(self._line, str(error))
                following = None if in_array else _NEXT_GAME.search(text, self._at)
                self._move_to(following.end() if following else len(text))
                # Lines that each open a bracket would all be read on to the same distant end.
                read_twice += max(0, self._reached - self._at)
                if read_twice > MAX_FILE_BYTES:
                    yield _refused(self._line, "Too many lines are broken to read any further.")
                    return

    def _items(self) -> Iterator[Entry]:
        mark = ","
        while mark == ",":
            self._move_to(self._at + 1)
            self._skip(_SPACE)
            yield self._game()
            self._skip(_SPACE)
            mark = self._text[self._at : self._at + 1]
        if mark != "]":
            raise self._invalid("Expecting ',' delimiter", self._at)
        self._move_to(self._at + 1)

    def _game(self) -> Entry:
        """Reads from a slice, which grows until the game fits or is found to be broken."""
        size = _FIRST_SLICE
        while True:
            self._reached = self._at + size
            is_last = self._reached >= len(self._text)
            try:
                data, length = self._decoder.raw_decode(self._text[self._at : self._reached])
            except json.JSONDecodeError as error:
                cut_short = error.pos > size - _LONGEST_TOKEN or "Unterminated" in error.msg
                if is_last or not cut_short:
                    raise self._invalid(error.msg, self._at + error.pos) from None
            except _Unreadable:
                raise
            except (ValueError, RecursionError):
                raise _Unreadable("It is too deep or too long to read.") from None
            else:
                entry = Entry(self._line, data)
                self._move_to(self._at + length)
                return entry
            if size >= MAX_GAME_CHARACTERS:
                raise _Unreadable("This game is over 1 MiB, far more than any real one.")
            size *= 4

    def _invalid(self, problem: str, at: int) -> _Unreadable:
        line = self._line + self._text.count("\n", self._at, at)
        column = at - self._text.rfind("\n", 0, at)
        return _Unreadable(f"This is not valid JSON: {problem} (line {line}, column {column}).")

    def _skip(self, gap: re.Pattern[str]) -> int:
        if found := gap.match(self._text, self._at):
            self._move_to(found.end())
        return self._at

    def _move_to(self, at: int) -> None:
        self._line += self._text.count("\n", self._at, at)
        self._at = at


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen: set[str] = set()
        for name, _ in pairs:
            if name in seen:
                raise _Unreadable(f"The field {quoted(name)} is given twice in one object.")
            seen.add(name)
    return fields


def _refused(line: int, message: str) -> Entry:
    return Entry(line, error=RefusedReplay(message))
