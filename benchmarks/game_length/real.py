"""One game on a real server, in real time, to check the simulated clock against."""

import time
from random import Random

import orjson
from django.conf import settings
from django.test import Client
from websockets.sync.client import connect

from benchmarks.game_length import simulated
from benchmarks.load.servers import Servers
from games import engine
from games.models import Action
from games.tables.state import loading

LONGEST_SILENCE = 60


def compare(variant: str, script: str, thinking: float, random: Random) -> tuple[int, float, float]:
    """The game's moves, its seconds, and the seconds that the simulation gives those moves."""
    servers, client = Servers(1), Client()
    try:
        servers.start()
        start = simulated.play_bots(client, variant)
        address = f"127.0.0.1:{servers.ports[0]}"
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        headers = {"Cookie": f"{session.key}={session.value}", "Origin": f"http://{address}"}
        with connect(f"ws://{address}/ws/tables/{start.id}/", additional_headers=headers) as socket:
            while (view := orjson.loads(socket.recv(LONGEST_SILENCE))).get("status") != "finished":
                if view["type"] in ("view", "update") and view["turn"] == view["seat"]:
                    heard_at = time.monotonic()
                    action = simulated.choose(loading.load(start.id), view["seat"], script, random)
                    time.sleep(max(0, heard_at + thinking - time.monotonic()))
                    move = action and engine.action_to_json(action)
                    message = {"type": "action", "seq": view["seq"], "action": move}
                    socket.send(orjson.dumps(message), text=True)
    finally:
        servers.kill()
    log = list(Action.objects.filter(table=start.id).order_by("seq"))
    moves = simulated.replayed(start, (engine.action_from_json(a.data) for a in log), thinking)
    seconds = (log[-1].made_at - start.moved_at).total_seconds()
    return len(log), seconds, sum(move.seconds for move in moves)
