"""Files of games, as people save them: JSON or NDJSON, in whatever an editor made of it."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from .errors import quoted
from .replay import RefusedReplay

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_GAMES = 50_000
MAX_GAME_CHARACTERS = 1024 * 1024

_BETWEEN_GAMES = re.compile(r"[\s\ufeff\x1a]*")  # A BOM can be mid-file, after `cat a b`.
_NEXT_GAME = re.compile(r"\n\ufeff?(?=\{)")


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
    text = _decode(content).replace("\r\n", "\n").replace("\r", "\n")
    count = 0
    for entry in _values(text):
        games = entry.data if isinstance(entry.data, list) else [entry.data]
        count += len(games)
        if count > MAX_GAMES:
            yield _refused(entry.line, f"The file holds over {MAX_GAMES:,} games. Split it up.")
            return
        yield from (entry._replace(data=game) for game in games)
    if not count:
        yield _refused(1, "The file holds no game.")


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        # Cards and moves are ASCII, so only names, which the rules ignore, can come out wrong.
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _values(text: str) -> Iterator[Entry]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    at, line, counted = 0, 1, 0
    while (at := _skip(text, at)) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        # One game is read from a slice, so that a failure costs the same anywhere in the file.
        following = _NEXT_GAME.search(text, at)
        stop = following.start() if following else len(text)
        try:
            data, length = _decode_one(decoder, text, at, stop)
        except json.JSONDecodeError as error:
            lines_before = 0 if text[at] == "[" else line - 1
            where = f"line {lines_before + error.lineno}, column {error.colno}"
            yield _refused(line, f"This is not valid JSON: {error.msg} ({where}).")
            length = len(text) if text[at] == "[" else stop - at
        except (ValueError, RecursionError) as error:
            why = error if isinstance(error, _Unreadable) else "It is too deep or too long to read."
            yield _refused(line, str(why))
            length = len(text) if text[at] == "[" else stop - at
        else:
            yield Entry(line, data)
        at += length


def _decode_one(decoder: json.JSONDecoder, text: str, at: int, stop: int) -> tuple[object, int]:
    if text[at] == "[":
        data, end = decoder.raw_decode(text, at)
        return data, end - at
    limit = at + MAX_GAME_CHARACTERS
    with suppress(json.JSONDecodeError):
        return decoder.raw_decode(text[at : min(stop, limit)])
    if stop > limit:
        raise _Unreadable("This game is over 1 MiB, far more than any real one.")
    return decoder.raw_decode(text[at:limit])  # Its own moves may start lines, unindented.


def _skip(text: str, at: int) -> int:
    gap = _BETWEEN_GAMES.match(text, at)
    return gap.end() if gap else at


class _Unreadable(ValueError):
    pass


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
