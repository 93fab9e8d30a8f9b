"""Who is answered in which language."""

import json
import re
from unittest.mock import AsyncMock, Mock

import pytest
from asgiref.sync import async_to_sync
from django.test import Client
from django.utils import translation

from games.live import notices
from games.tables import commands
from games.tables.consumer import TableConsumer
from tests.factories import play_on, started_table, waiting_table
from tests.harness.clients import Socket
from tests.harness.pseudo import LANGUAGE, left_behind, pseudo

pytestmark = pytest.mark.usefixtures("pseudo_locale")

ASKED = f"?language={LANGUAGE}"
NO_TABLE = "There is no such table. Check the link."


@pytest.fixture
def foreign(db):
    return Client(headers={"Accept-Language": LANGUAGE})


def test_the_api_is_in_english_unless_its_address_asks(foreign):
    foreign.cookies["django_language"] = LANGUAGE
    for query, detail in [("", NO_TABLE), ("?language=tlh", NO_TABLE), (ASKED, pseudo(NO_TABLE))]:
        assert foreign.get(f"/api/v1/tables/nothing/{query}").json()["detail"] == detail
    assert foreign.get("/api/v1/variants/").json()["results"][0]["title"] == "Go Fish"
    assert foreign.get(f"/api/v1/variants/{ASKED}").json()["results"][0]["title"] == pseudo(
        "Go Fish"
    )


def test_a_page_follows_the_browser_and_only_another_language_loads_a_catalogue(foreign, client):
    english, page = client.get("/faq/", headers={"Accept-Language": "de"}), foreign.get("/faq/")
    assert '<html lang="en-gb"' in english.text
    assert "messages.js" not in english.text
    assert f'<html lang="{LANGUAGE}"' in page.text
    assert "Accept-Language" in page["Vary"]
    address = re.search(r'src="(/languages/.*?)"', page.text)[1]
    script = client.get(address)
    assert "immutable" in script["Cache-Control"]
    assert "Accept-Language" not in script.get("Vary", "")
    assert json.dumps(pseudo("%(name)s sat down.")) in script.text
    assert client.get(f"{address}0")["Cache-Control"] == "no-cache"
    assert client.get("/languages/tlh/messages.js").status_code == 404


def test_a_plain_move_is_rendered_once_and_no_one_s_request_sets_the_language(
    transactional_db, ann
):
    heard = []
    notices.set_outlet(heard.append)
    try:
        table = play_on(started_table([ann, "easy"]), 1)
        assert "translations" not in heard[-1]
        with translation.override(LANGUAGE):
            commands.perform(table.id, ann.pk, "leave")
    finally:
        notices.set_outlet(None)
    ending = [notice for notice in heard if "texts" in notice][-1]
    english, other = (
        json.loads(words["texts"][str(ann.pk)])["result"]["verdict"]["headline"]
        for words in (ending, ending["translations"][LANGUAGE])
    )
    assert (english, other) == ("You resigned", pseudo("You resigned"))


def test_people_at_one_table_each_hear_their_own_language(pseudo_server, ann, bob):
    table = waiting_table([ann, bob])
    reason = "This table was opened as a friendly game."
    with (
        Socket(pseudo_server, table.id, ann, query=ASKED) as hers,
        Socket(pseudo_server, table.id, bob, headers={"Accept-Language": LANGUAGE}) as his,
        Socket(pseudo_server, table.id, query=ASKED) as watcher,
    ):
        readers = {hers: pseudo, his: str, watcher: pseudo}
        for socket, said in readers.items():
            view = socket.until("view")
            assert view["unrated_reason"] == said(reason)
            assert view["phrases"]["hello"] == said("Hello!")
            assert view["rules"]["title"] == said("Go Fish")

        hers.send({"type": "settings", "variant": "authors", "seats": 2, "pace": "quick"})
        assert not hers.until("error")["detail"].isascii()
        hers.send({"type": "start"})
        hers.send({"type": "say", "phrase": "hello"})
        for socket, said in readers.items():
            started = socket.until(lambda message: message.get("status") == "playing")
            assert started["unrated_reason"] == said(reason)
            assert socket.until("said")["text"] == said("Hello!")

        own_seat = {"type": "ask", "target": 0, "rank": "7"}
        hers.send({"type": "action", "seq": started["seq"], "action": own_seat})
        assert left_behind(hers.until("error")["detail"]) == []
        his.send({"type": "start"})
        assert his.until("error")["detail"].isascii()

        his.send({"type": "leave"})
        hers.until(lambda message: "take-win" in message.get("can", ()))
        hers.send({"type": "take-win"})
        for socket, said in readers.items():
            verdict = socket.until(lambda message: message.get("result"))["result"]["verdict"]
            assert verdict["reasons"][0]["text"] == said("%(names)s resigned.") % {"names": "bob"}


def test_a_change_is_rendered_only_in_the_languages_that_are_read(transactional_db, ann, bob):
    heard, table = [], waiting_table([ann, bob])
    notices.set_outlet(heard.append)
    notices.set_languages_read(lambda group: {"fr"})
    try:
        commands.perform(table.id, ann.pk, "start")
    finally:
        notices.set_outlet(None)
        notices.set_languages_read(None)
    (update,) = (notice for notice in heard if "texts" in notice)
    assert list(update["translations"]) == ["fr"]

    # Whoever came while it was being rendered fetches a view, and is not sent English.
    for language, expected in {"en-gb": (1, 0), "fr": (1, 0), "es": (0, 1)}.items():
        socket = TableConsumer()
        socket.language, socket.seq, socket._fetching_view = language, update["seq"] - 1, False
        socket.send_text, socket.catch_up = AsyncMock(), Mock()
        async_to_sync(socket.hear)(update)
        assert (socket.send_text.call_count, socket.catch_up.call_count) == expected
