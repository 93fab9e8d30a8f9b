"""Notes change no byte that is sent to anyone else."""

import re
from contextlib import ExitStack

from django.apps import apps
from django.contrib import admin

from games.models import Notebook
from games.tables import commands
from tests.factories import make_users, play_on, started_table
from tests.harness.clients import Http, Socket

#: These differ between any two answers.
NOISE = re.compile(r'"now": ?\d+|[A-Za-z0-9]{64}')


def stored():
    """Every row that another player's answers could be made from, but for who is online."""
    apart = ("Notebook", "Presence", "Pulse", "Sighting")
    models = [m for m in apps.get_app_config("games").get_models() if m.__name__ not in apart]
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def test_notes_change_no_byte_sent_to_anyone_else(server):
    ann, rival, teammate, moderator = make_users("ann", "rival", "teammate", "moderator")
    moderator.is_moderator = moderator.is_staff = moderator.is_superuser = True
    moderator.save()
    players = [ann, rival, teammate, *make_users("dan")]
    table = play_on(started_table(players, "literature", turn_seconds=None), 5)
    others, notes = (rival, teammate, moderator, None), f"/api/v1/tables/{table.id}/notes/"
    callers, writer = [Http(server, user) for user in others], Http(server, ann)

    def fetched(*paths):
        return [NOISE.sub("", http.get(path).text) for http in callers for path in paths]

    def heard(socket):
        """All that has come since the last time, which ends with a whole view."""
        socket.received.clear()
        socket.send({"type": "sync", "ref": 1})
        socket.until("ok")
        return [NOISE.sub("", text) for text in socket.received if '"heartbeat"' not in text]

    with ExitStack() as stack:
        sockets = [stack.enter_context(Socket(server, table.id, user)) for user in others]
        for socket in sockets:
            socket.until(lambda message: message.get("present") == [1, 2])
        live = (f"/tables/{table.id}/", f"/api/v1/tables/{table.id}/", "/api/v1/tables/", notes)
        answers, rows = fetched(*live), stored()
        for socket in sockets:
            heard(socket)
        messages = [heard(socket) for socket in sockets]

        marks = [{"subject": "2C", "holder": 1, "mark": "has", "move": 5}]
        assert writer.post(notes, json={"marks": marks}).json()["marks"] == marks

        assert [heard(socket) for socket in sockets] == messages
        assert fetched(*live) == answers
        assert stored() == rows

    for user in players:
        if commands.perform(table.id, user.pk, "leave").result:
            break
    game = f"/api/v1/games/{table.id}/"
    over = (f"/replays/{table.id}/", game, f"{game}notes/", notes)
    with_notes = fetched(*over)
    assert Notebook.objects.all().delete()[0] == 1
    assert fetched(*over) == with_notes
    assert not admin.site.is_registered(Notebook)
