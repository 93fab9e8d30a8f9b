"""/healthz: whether this server's two processes can do their jobs."""

import asyncio

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Pulse
from games.tables import runner

LAYER_SECONDS = 2


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    checks = {
        "database": _database_answers(),
        "channel_layer": async_to_sync(_layer_delivers)(),
        "runner": runner.is_alive(),
    }
    healthy = all(checks.values())
    return JsonResponse({"ok": healthy, **checks}, status=200 if healthy else 503)


def _database_answers() -> bool:
    try:
        Pulse.objects.exists()
    except Error:
        return False
    return True


async def _layer_delivers() -> bool:
    layer = get_channel_layer()
    assert layer is not None
    heard = asyncio.Event()

    async def listen(channel: str) -> None:
        while True:  # Until cancelled, which is how a layer learns that a channel is done with.
            await layer.receive(channel)
            heard.set()

    try:
        async with asyncio.timeout(LAYER_SECONDS), asyncio.TaskGroup() as tasks:
            channel = await layer.new_channel()
            listener = tasks.create_task(listen(channel))
            while not heard.is_set():  # A first message can overtake the subscription.
                await layer.send(channel, {"type": "health.check"})
                await asyncio.sleep(0.01)
            listener.cancel()
    except Exception:
        return False
    return True
