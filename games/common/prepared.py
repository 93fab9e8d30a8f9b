"""Queries that the ORM compiles once, since compiling one takes ten times as long as running it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from datetime import UTC, datetime, timedelta
from functools import lru_cache, wraps
from itertools import count
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

from games.common.sql import stored

Args = TypeVarTuple("Args")
Row = TypeVar("Row")
Shape = type | tuple[type, int]  # An argument's type, or the type and number of its members.

_SHAPES_KEPT = 32
_MARKS: dict[type, Callable[[int], object]] = {
    int: lambda number: 2_111_000_000 + number,
    str: lambda number: f"<argument {number}>",
    datetime: lambda number: datetime(8111, 1, 1, tzinfo=UTC) + timedelta(seconds=number),
}


def prepared(build: Callable[[*Args], QuerySet[Any, Row]]) -> Callable[[*Args], list[Row]]:
    """Make a function that returns a queryset return its rows.

    Its arguments are numbers, texts, times, or collections of one of those. It is called only with
    stand-ins, so it may do nothing but filter by them, and must take the time as an argument too.
    """

    @lru_cache(_SHAPES_KEPT)
    def compiled(*shapes: Shape) -> _Compiled[Row]:
        numbers = count()
        marks = [_marks(shape, numbers) for shape in shapes]
        return _Compiled(cast(Any, build)(*marks), _flat(marks))

    @wraps(build)
    def run(*arguments: *Args) -> list[Row]:
        padded = list(map(_padded, arguments))
        return compiled(*map(_shape, padded)).rows(_flat(padded))

    return run


class _Compiled(Generic[Row]):
    def __init__(self, query: QuerySet[Any, Row], marks: list[object]) -> None:
        self._query, self._compiler = query, query.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self._text, self._values = self._compiler.as_sql()
        except EmptyResultSet:
            self._text, self._values = "", []
        self._argument_at = {
            at: marks.index(value) for at, value in enumerate(self._values) if value in marks
        }
        if self._text and len(set(self._argument_at.values())) < len(marks):
            raise TypeError("A prepared query must use each of its arguments as it is.")

    def rows(self, arguments: list[object]) -> list[Row]:
        values = list(self._values)
        for at, argument in self._argument_at.items():
            values[at] = cast(Any, arguments[argument])
        compiler, query = copy(self._compiler), self._query.all()
        vars(compiler).update(
            connection=connections[DEFAULT_DB_ALIAS], as_sql=lambda: (self._text, values)
        )
        vars(query.query).update(get_compiler=lambda *args, **kwargs: compiler)
        return list(query)


def _padded(argument: object) -> object:
    """A collection as a list of a few lengths only. Saying a member again changes no `IN`."""
    if isinstance(argument, str) or not isinstance(argument, Collection):
        return argument
    members = list(argument)
    return members + members[-1:] * ((1 << (len(members) - 1).bit_length()) - len(members))


def _shape(argument: object) -> Shape:
    if isinstance(argument, list):
        return _kind(next(iter(argument), 0)), len(argument)
    return _kind(argument)


def _kind(value: object) -> type:
    for kind in _MARKS:
        if isinstance(value, kind):
            return kind
    raise TypeError(f"A prepared query takes no {type(value).__name__}.")


def _marks(shape: Shape, numbers: Iterator[int]) -> object:
    if isinstance(shape, tuple):
        kind, length = shape
        return [_marks(kind, numbers) for _ in range(length)]
    return _MARKS[shape](next(numbers))


def _flat(arguments: Sequence[object]) -> list[object]:
    values: list[object] = []
    for each in arguments:
        values += each if isinstance(each, list) else [each]
    return stored(values)
