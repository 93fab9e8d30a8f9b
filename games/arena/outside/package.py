"""A FishLab package: a folder with a `fishbot.json`, or a zip of one."""

import json
import re
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from .program import ProgramFailed

FORMAT, PROTOCOL = "fishlab-bot/1", "fishlab-json-v1"
MOST_BYTES, MOST_FILES = 512 * 2**20, 8192
LEAST_TIMEOUT_MS, MOST_TIMEOUT_MS = 500, 120_000
_MANIFEST = "fishbot.json"
_LEFT_BY_A_MAC = re.compile(r"(^|/)(__MACOSX/|\._|\.DS_Store$)")
_PYTHON = re.compile(r"python(3(\.\d+)?)?")


class Package(NamedTuple):
    folder: Path
    run: list[str]
    env: dict[str, str]
    timeout_ms: int
    poll_off_turn: bool


@contextmanager
def open_package(path: Path) -> Iterator[Package]:
    """A zip is unpacked for as long as the block lasts."""
    with TemporaryDirectory(prefix="fishlab-") as scratch:
        try:
            package = _read(path if path.is_dir() else _unpack(path, Path(scratch)))
        except (OSError, ValueError, RuntimeError, BadZipFile, zlib.error) as error:
            raise ProgramFailed(f"Cannot use the package {path}: {error}") from None
        yield package


def _unpack(path: Path, scratch: Path) -> Path:
    with ZipFile(path) as archive:
        entries = [each for each in archive.infolist() if not _LEFT_BY_A_MAC.search(each.filename)]
        if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries) > MOST_BYTES:
            raise ValueError(f"the limits are {MOST_FILES:,} files and {MOST_BYTES >> 20} MB.")
        for entry in entries:
            mode = entry.external_attr >> 16
            if stat.S_ISLNK(mode):  # It would unpack as a file that holds its target's name.
                raise ValueError(f"{entry.filename!r} is a symbolic link.")
            unpacked = Path(archive.extract(entry, scratch))  # It keeps every name inside.
            if mode & stat.S_IXUSR:
                unpacked.chmod(0o700)
    found = [*scratch.glob(_MANIFEST)] or [*scratch.glob(f"*/{_MANIFEST}")]
    if len(found) != 1:
        raise ValueError(f"it needs one {_MANIFEST}, at the top or one folder down.")
    return found[0].parent


def _read(folder: Path) -> Package:
    given = json.loads((folder / _MANIFEST).read_bytes())
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise ValueError(f'"format" must be "{FORMAT}".')
    if given.get("protocol", PROTOCOL) != PROTOCOL:
        raise ValueError(f'"protocol" must be "{PROTOCOL}".')
    run, env = given.get("run"), given.get("env", {})
    timeout_ms, polls = given.get("timeout_ms", 15_000), given.get("poll_off_turn", True)
    if not (run and isinstance(run, list) and all(isinstance(word, str) for word in run)):
        raise ValueError('"run" must be a list of strings.')
    if not (isinstance(env, dict) and all(isinstance(value, str) for value in env.values())):
        raise ValueError('"env" must be an object of strings.')
    if type(timeout_ms) not in (int, float):
        raise ValueError('"timeout_ms" must be a number.')
    if not isinstance(polls, bool):
        raise ValueError('"poll_off_turn" must be true or false.')
    timeout_ms = int(max(LEAST_TIMEOUT_MS, min(MOST_TIMEOUT_MS, timeout_ms)))
    run = [_ready_to_run(folder.resolve(), run[0], given.get("python")), *run[1:]]
    return Package(folder, run, {"FISHLAB_PROTOCOL": PROTOCOL, **env}, timeout_ms, polls)


def _ready_to_run(folder: Path, program: str, python: object) -> str:
    """A bare name is looked up on the PATH, unless it is Python and the package has its own."""
    wants_venv = isinstance(python, dict) and (python.get("venv") or python.get("requirements"))
    if wants_venv and _PYTHON.fullmatch(program) and (own := folder / ".venv/bin/python").is_file():
        return str(own)
    path = (folder / program).resolve()
    if "/" in program and path.is_relative_to(folder) and path.is_file():
        mode = path.stat().st_mode
        if not mode & stat.S_IXUSR:  # A zip made on Windows records no modes.
            path.chmod(mode | stat.S_IXUSR)
    return program
