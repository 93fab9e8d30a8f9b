"""Files of games, as people save them: JSON or NDJSON, however an editor laid it out."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from .errors import quoted
from .messages import gettext as _
from .replay import RefusedReplay

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_GAMES = 50_000
MAX_GAME_CHARACTERS = 1024 * 1024

# A BOM can be mid-file, after `cat a b`, and so can an empty array.
# The group is atomic for Debian 12's Python, which otherwise keeps the "[" of a failed try.
_BETWEEN_GAMES = re.compile(r"(?>[\s\ufeff\x1a]+|\[\s*\])*+")
_SPACE = re.compile(r"\s*+")
_NEXT_GAME = re.compile(r"\n\ufeff?(?=\{)")
_TOO_LONG = "This game is over 1 MiB, far more than any real one."
_LONGEST_TOKEN = len(r"\ud83d\udc1f")  # Text that is cut inside one fails at its start.


class Entry(NamedTuple):
    """One game's JSON, or why it could not be read."""

    line: int
    data: object = None
    error: RefusedReplay | None = None


def games_in(content: bytes) -> Iterable[Entry]:
    if len(content) > MAX_FILE_BYTES:
        return [refused(1, f"The file is over {MAX_FILE_BYTES // 2**20} MiB. Split it up.")]
    try:
        return read_games(content.decode(json.detect_encoding(content)))  # As `json.loads` does.
    except UnicodeDecodeError as error:
        problem = _(
            "Byte %(byte)s of the file is not %(encoding)s text. Save the file as UTF-8.",
            byte=f"{error.start + 1:,}",
            encoding=error.encoding.upper(),
        )
        return [refused(1, problem)]


def read_games(text: str) -> Iterator[Entry]:
    """Every game in a file's text, in order. A broken line spoils only itself."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    count = sum(1 for _entry in islice(_Reader(text), MAX_GAMES + 1))
    if count > MAX_GAMES:
        yield refused(1, f"The file holds over {MAX_GAMES:,} games. Split it up.")
    elif count:
        yield from _Reader(text)
    else:
        yield refused(1, _("The file holds no game."))


class _Unreadable(Exception):
    pass


class _Reader:
    """Parses a game at a time, even in an array, so memory and time follow one game's size."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
        self._at = 0
        self._line = 1
        self._window, self._window_at = "", 0
        self._wasted = 0  # characters read in parses that failed

    def __iter__(self) -> Iterator[Entry]:
        text = self._text
        while self._skip(_BETWEEN_GAMES) < len(text):
            in_array = text[self._at] == "["
            try:
                if in_array:
                    yield from self._items()
                else:
                    yield self._game()
            except _Unreadable as error:
                yield refused(self._line, error.args[0])
                following = None if in_array else _NEXT_GAME.search(text, self._at)
                self._move_to(following.end() if following else len(text))
                # Lines that each open a bracket would all be read on to the same distant end.
                if self._wasted > MAX_FILE_BYTES:
                    yield refused(self._line, "Too many lines are broken to read any further.")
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
        # The parser sees only a window, so that one huge game cannot fill the memory.
        if not self._window or self._at - self._window_at > MAX_GAME_CHARACTERS:
            self._window = self._text[self._at : self._at + 2 * MAX_GAME_CHARACTERS]
            self._window_at = self._at
        start = self._at - self._window_at
        try:
            data, end = self._decoder.raw_decode(self._window, start)
        except json.JSONDecodeError as error:
            self._wasted += error.pos - start
            was_cut = self._window_at + len(self._window) < len(self._text)
            at_the_end = error.pos > len(self._window) - _LONGEST_TOKEN
            if was_cut and (at_the_end or "Unterminated" in error.msg):
                raise _Unreadable(_TOO_LONG) from None
            raise self._invalid(error.msg, self._window_at + error.pos) from None
        except (ValueError, RecursionError):
            self._wasted += len(self._window) - start
            raise _Unreadable("It is too deep or too long to read.") from None
        if end - start > MAX_GAME_CHARACTERS:
            raise _Unreadable(_TOO_LONG)
        entry = Entry(self._line, data)
        self._move_to(self._window_at + end)
        return entry

    def _invalid(self, problem: str, at: int) -> _Unreadable:
        line = self._line + self._text.count("\n", self._at, at)
        column = at - self._text.rfind("\n", 0, at)
        return _Unreadable(
            _(
                "This is not valid JSON: %(problem)s (line %(line)s, column %(column)s).",
                problem=problem,
                line=line,
                column=column,
            )
        )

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
        for name, _value in pairs:
            if name in seen:
                raise _Unreadable(f"The field {quoted(name)} is given twice in one object.")
            seen.add(name)
    return fields


def refused(line: int, message: str) -> Entry:
    return Entry(line, error=RefusedReplay(message))
