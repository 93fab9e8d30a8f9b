"""Passing word of what has been stored to sockets. A lost notice is made good by a heartbeat."""

import logging
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeAlias

import orjson
from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.conf import settings
from django.db import transaction
from django.utils import translation

logger = logging.getLogger(__name__)
Notice: TypeAlias = dict[str, Any]
LOBBY = "lobby"
TABLE = "table."  # With its id, a table's group.
ACCESS = "access"
RELAY = "notices"  # The channel layer's one group, which has every live process in it.
_outlet: Callable[[Notice], object] | None = None
_languages_read: Callable[[str], Collection[str]] | None = None


def set_outlet(outlet: Callable[[Notice], object] | None) -> None:
    """The live process has its hub here, and the pages process its link. Any thread may call it."""
    global _outlet
    _outlet = outlet


def set_languages_read(languages_read: Callable[[str], Collection[str]] | None) -> None:
    """Only a process that has all of the site's sockets knows what a group reads."""
    global _languages_read
    _languages_read = languages_read


def to_text(message: dict[str, Any]) -> str:
    return orjson.dumps(message).decode()


def in_every_language(render: Callable[[], Notice], group: str = "") -> Notice:
    """A notice's fields in English, and under `translations` in each other language.

    Given a group, it leaves out those that none of its sockets is known to read.
    """
    wanted = _languages_read(group) if group and _languages_read else dict(settings.LANGUAGES)
    said = {}
    for language in {settings.LANGUAGE_CODE, *wanted}:
        with translation.override(language):
            said[language] = render()
    return said.pop(settings.LANGUAGE_CODE) | {"translations": said}


def announce_lobby_change() -> None:
    publish("lobby.changed", LOBBY)


def announce_access_change(user_id: int) -> None:
    publish("access.changed", ACCESS, user_id=user_id)


def publish(kind: str, group: str, **fields: object) -> None:
    transaction.on_commit(partial(send, {"type": kind, "group": group, **fields}))


def send(notice: Notice) -> None:
    """Only for what has been committed."""
    try:
        if _outlet:
            _outlet(notice)
        elif settings.REDIS_URL:  # A management command, beside the servers.
            message = {"type": "relay.batch", "notices": [notice]}
            async_to_sync(channel_layers[DEFAULT_CHANNEL_LAYER].group_send)(RELAY, message)
    except Exception as error:
        logger.warning("A stored change was not announced: %r", error)
