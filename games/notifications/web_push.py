"""Encrypting, signing and posting a message, as RFCs 8291, 8292 and 8030 have it.

The libraries are imported at the first message, so a site that sends none spares their memory.
"""

import asyncio
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import orjson

from games.notifications.push_services import may_post_to

if TYPE_CHECKING:
    import aiohttp

PATIENCE_SECONDS = 10.0  # for the whole exchange, however slowly it drips
HOUR = 3600


@dataclass(frozen=True)
class Post:
    id: int
    endpoint: str = field(repr=False)
    keys: Mapping[str, str] = field(repr=False)
    message: Mapping[str, object]
    topic: str  # A service replaces a message of this topic that it still holds.
    seconds_to_live: int
    private_key: str = field(repr=False)
    contact: str


@dataclass(frozen=True)
class Answer:
    post: Post
    status: int = 0
    error: str = ""  # why there is no status
    retry_after: int = 0

    def __str__(self) -> str:
        return self.error or f"status {self.status}"

    @property
    def taken(self) -> bool:
        return 200 <= self.status < 300

    @property
    def refused(self) -> bool:
        """The service works, and does not want this."""
        return 300 <= self.status < 500 and self.status != HTTPStatus.TOO_MANY_REQUESTS


def send(posts: Sequence[Post]) -> Iterator[list[Answer]]:
    """Posts all at once, and yields the answers as they come. No event loop runs between yields."""
    with asyncio.Runner() as runner:
        session = runner.run(_open_session())
        try:
            pending = {runner.get_loop().create_task(_exchange(session, each)) for each in posts}
            while pending:
                done, pending = runner.run(asyncio.wait(pending, timeout=0.1))
                if done:
                    yield [task.result() for task in done]
        finally:
            runner.run(session.close())


async def _open_session() -> "aiohttp.ClientSession":
    import aiohttp

    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        timeout=aiohttp.ClientTimeout(total=PATIENCE_SECONDS),
        cookie_jar=aiohttp.DummyCookieJar(),
    )


async def _exchange(session: "aiohttp.ClientSession", post: Post) -> Answer:
    """pywebpush's own sending follows redirects, and reads an answer of any length."""
    import aiohttp
    from pywebpush import WebPusher

    if not may_post_to(post.endpoint):
        return Answer(post, HTTPStatus.GONE)
    address = urlsplit(post.endpoint)
    audience = f"{address.scheme}://{address.netloc.removesuffix(':443')}"
    headers = {
        "Authorization": _signed(post.private_key, audience, post.contact, time.time() // HOUR),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(post.seconds_to_live),
        "Topic": post.topic,
        "Urgency": "high",  # Or a sleeping phone may get it after the turn is over.
    }
    pusher = WebPusher({"endpoint": post.endpoint, "keys": dict(post.keys)})
    body = pusher.encode(orjson.dumps(post.message))["body"]
    try:
        sending = session.post(post.endpoint, data=body, headers=headers, allow_redirects=False)
        async with sending as response:
            wait = response.headers.get("Retry-After", "")
            seconds = int(wait[:9]) if wait.isascii() and wait.isdigit() else 0
            return Answer(post, response.status, retry_after=seconds)
    except (aiohttp.ClientError, OSError) as error:  # A timeout is among these.
        return Answer(post, error=type(error).__name__)


@lru_cache(maxsize=64)
def _signed(private_key: str, audience: str, contact: str, hour: float) -> str:
    """Apple asks that a token be renewed at most once an hour."""
    from py_vapid import Vapid

    signer = Vapid.from_string(private_key)
    signer.conf["no-strict"] = True  # Its pattern for a contact refuses a host with no dot.
    claims = {"aud": audience, "sub": contact, "exp": int(hour + 12) * HOUR}
    return str(signer.sign(claims)["Authorization"])
