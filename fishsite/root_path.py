"""The site is always served from `/`."""

from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[[Any, Any, Any], Awaitable[None]]


def at_the_root(application: Application) -> Application:
    """Daphne takes `root_path` from anyone's `Daphne-Root-Path` header, and Django would put it
    in front of every link and redirect."""

    async def rooted(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await application(scope | {"root_path": ""}, receive, send)

    return rooted
