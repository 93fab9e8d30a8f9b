"""Who is reading which night on this server: the live process writes it, and pages reads it."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from django.core.cache import caches

_KEY = "nights-watched"


class Reader(NamedTuple):
    language: str
    user_id: int | None = None
    projector_key: str = ""


class Watch(NamedTuple):
    mark: int  # It rises when the night changes, and when a socket arrives.
    readers: frozenset[Reader]


def write(watched: Mapping[str, Watch]) -> None:
    caches["this_server"].set(_KEY, watched, None)


def read() -> Mapping[str, Watch]:
    return cast(Mapping[str, Watch], caches["this_server"].get(_KEY, {}))
