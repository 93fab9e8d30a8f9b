import asyncio

import pytest

from games.live import notices
from games.live.hub import hub
from games.lobby import consumer, shared_lists
from games.models import Status
from games.tables.commands import perform
from tests.factories import play_on, started_table, waiting_table


def rows(status, changes=None, besides=()):
    return shared_lists.rows(status, False, besides, changes)


def test_a_list_is_built_once_for_all_and_a_move_does_not_spoil_it(
    ann, bob, django_assert_num_queries
):
    table = started_table([ann, bob])
    first = rows(Status.PLAYING, changes=table.id)
    assert table.id in first[0]
    with django_assert_num_queries(0):
        assert rows(Status.PLAYING, changes=table.id) == first
        assert rows(Status.PLAYING, changes=table.id, besides={table.id}) == []
    play_on(table, 1)
    with django_assert_num_queries(1):
        assert rows(Status.PLAYING) == first


def test_a_change_shows_at_once(ann, bob):
    table = waiting_table([ann, None, None])
    assert "2 free seats" in rows(Status.WAITING, changes=1)[0]
    perform(table.id, bob.pk, "join")
    assert "1 free seat" in rows(Status.WAITING, changes=2)[0]
    perform(table.id, ann.pk, "settings", {"private": True})
    assert rows(Status.WAITING, changes=3) == []


@pytest.mark.parametrize("viewers", [1, consumer.CROWD])
def test_the_pages_process_knows_of_a_change_before_a_crowd_is_told(monkeypatch, viewers):
    marks = []

    class Viewer(consumer.LobbyConsumer):
        async def tick(self):
            marks.append(consumer.last_change())
            await self.hear({})

    monkeypatch.setitem(hub.groups, notices.LOBBY, {Viewer() for _ in range(viewers)})
    asyncio.run(consumer.visit_lobby())
    assert len(set(marks) - {None}) == (viewers if viewers > 1 else 0)
