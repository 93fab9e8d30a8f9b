"""Paging by a place in a list's order, so that changes higher up repeat or skip no row."""

from collections.abc import Sequence
from typing import Any

from django.core.signing import BadSignature, Signer
from django.db.models import Q, QuerySet

from games.common.refusals import BAD_CURSOR, Refusal


def write(order: str, place: Sequence[object]) -> str:
    """Signed, so that only a place that was handed out for this order can reach a query."""
    return Signer(salt=f"cursor:{order}").sign_object(place)


def read(order: str, cursor: str) -> Any:
    try:
        return Signer(salt=f"cursor:{order}").unsign_object(cursor)
    except BadSignature:
        raise Refusal(*BAD_CURSOR) from None


def newest_first(
    rows: QuerySet[Any], time: str, key: str, cursor: str, size: int, parts: Sequence[Q] = (Q(),)
) -> tuple[list[Any], str | None]:
    """A page's values of the field `key`, and the next cursor. `cursor` is "" for the top.

    Where an index has each of some `parts` in order, reading them apart spares sorting them all.
    """
    if cursor:
        at, last = read(time, cursor)
        rows = rows.filter(
            Q((f"{time}__lte", at)), Q((f"{time}__lt", at)) | Q((f"{key}__lt", last))
        )
    newest = rows.order_by(f"-{time}", f"-{key}").values_list(time, key)
    found = [row for part in parts for row in newest.filter(part)[: size + 1]]
    found.sort(reverse=True)
    keys = [value for _, value in found[:size]]
    more = len(found) > size
    return keys, write(time, [found[size - 1][0].isoformat(), keys[-1]]) if more else None


def highest_first(
    rows: QuerySet[Any], figure: str, time: str, key: str, cursor: str, size: int
) -> tuple[list[Any], str | None]:
    """As `newest_first`, but by a number, and by time only among equals."""
    order = figure.rpartition("__")[2]  # A list may reach the same figure by another path.
    if cursor:
        value, at, last = read(order, cursor)
        older = Q((f"{time}__lt", at)) | Q((time, at), (f"{key}__lt", last))
        rows = rows.filter(Q((f"{figure}__lte", value)), Q((f"{figure}__lt", value)) | older)
    highest = rows.order_by(f"-{figure}", f"-{time}", f"-{key}").values_list(figure, time, key)
    found = list(highest[: size + 1])
    keys = [row[2] for row in found[:size]]
    if len(found) <= size:
        return keys, None
    value, at, last = found[size - 1]
    return keys, write(order, [value, at.isoformat(), last])
