"""Who is watching on this server: the live process writes it, and pages reads it."""

from typing import NamedTuple, cast

from django.core.cache import caches

GROUP = "featured"
_KEY = "featured-audience"


class Audience(NamedTuple):
    mark: int = 0  # It rises when someone arrives.
    languages: frozenset[str] = frozenset()


def write(audience: Audience) -> None:
    caches["this_server"].set(_KEY, audience, None)


def read() -> Audience:
    return cast(Audience, caches["this_server"].get(_KEY, Audience()))
