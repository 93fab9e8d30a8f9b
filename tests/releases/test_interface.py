"""A program written against any release keeps working."""

import inspect
from importlib import import_module
from pathlib import Path

import pytest

from tests.releases.interface import members, other_lines, parameters

RELEASES = sorted(Path(__file__).parent.glob("*.txt"))


def accepts(now, released):
    """Every call that fitted the released parameters still fits, and means the same."""

    def by_place(marked):
        return [name.rstrip("=") for name in marked if name[0] not in ":*"]

    def bare(marked):
        return {name.strip(":=") for name in marked}

    def required(marked):
        return bare(name for name in marked if name[0] != "*" and name[-1] != "=")

    return (
        by_place(now)[: len(by_place(released))] == by_place(released)
        and required(now) <= required(released)
        and (bare(released) <= bare(now) or any(name.startswith("**") for name in now))
    )


def still_offered(path, released):
    module, _, name = path.partition(":")
    name, _, member = name.partition(".")
    thing = getattr(import_module(module), name, None)
    if member:
        if thing is None or member not in members(thing):
            return False
        thing = getattr(thing, member, None)
        return not inspect.isroutine(thing) or accepts(parameters(thing), released)
    return thing is not None and (not released or accepts(parameters(thing), released))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_everything_released_is_still_offered(release):
    offered, lost = set(other_lines()), []
    for line in release.read_text().splitlines():
        kind, path, *arguments = line.split()
        if not (still_offered(path, arguments) if kind == "python" else line in offered):
            lost.append(line)
    assert lost == []


@pytest.mark.parametrize(
    ("now", "fits"),
    [("a b= c=", True), ("a= b= :c=", True), ("a b", False), ("b a", False), ("a b= :c", False)],
)
def test_only_optional_parameters_may_be_added(now, fits):
    assert accepts(now.split(), ["a", "b="]) is fits
