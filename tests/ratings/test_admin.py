import re

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import User
from games.models import Game, Rating, Table
from tests.factories import play_on, started_table, waiting_table
from tests.ratings.helpers import shown, store_game


def staff(*permissions, **fields):
    user = User.objects.create_user("operator", is_staff=True, **fields)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def operator(db):
    return staff(is_superuser=True)


def act(client, model, action, *ids):
    fields = {"action": action, "_selected_action": ids}
    return client.post(f"/admin/games/{model}/", fields, follow=True).text


def test_closing_tables(operator, six):
    tables = [started_table(six[:2], rated=True), waiting_table([six[0], None])]
    finished = store_game(six[2:4], [7, 6])
    assert "closed: 2" in act(operator, "table", "close", finished.pk, *(t.id for t in tables))
    assert [Table.objects.get(pk=table.id).status for table in tables] == ["abandoned"] * 2
    assert not six[0].ratings.exists()
    assert LogEntry.objects.count() == 2


def test_voiding_and_restoring_a_rating(operator, six):
    game, friendly = store_game(six[:2], [7, 6]), store_game(six[:2], [7, 6], rated=False)
    assert "voided: 1" in act(operator, "game", "void", game.pk, friendly.pk)
    assert not Rating.objects.exists()
    assert "restored: 1" in act(operator, "game", "restore", game.pk)
    assert shown(six[:2]) == [1520, 1480]


def test_looking_is_not_leave_to_act(six):
    game, table = store_game(six[:2], [7, 6]), started_table(six[:2])
    viewer = staff("view_game", "view_table")
    act(viewer, "game", "void", game.pk)
    act(viewer, "table", "close", table.id)
    assert not Game.objects.get(pk=game.pk).voided
    assert Table.objects.get(pk=table.id).status == "playing"


def test_rows_cannot_be_edited_or_deleted(operator, six):
    game = store_game(six[:2], [7, 6])
    for model, pk in (("table", game.pk), ("game", game.pk), ("rating", Rating.objects.first().pk)):
        assert operator.get(f"/admin/games/{model}/?q=ann").context["cl"].result_count == 1
        assert operator.get(f"/admin/games/{model}/{pk}/change/").status_code == 200
        for page in ("add/", f"{pk}/change/", f"{pk}/delete/"):
            assert operator.post(f"/admin/games/{model}/{page}").status_code == 403


def test_no_page_shows_a_card_of_a_game_in_play(operator, six):
    table = play_on(started_table(six[:3], "happy-families"), moves=3)
    pages = [f"/admin/games/table/{table.id}/{page}/" for page in ("change", "history")]
    pages += [f"/admin/{m._meta.app_label}/{m._meta.model_name}/" for m in admin.site._registry]
    for page in pages:
        response = operator.get(page)
        assert response.status_code == 200
        assert not re.search("|".join(table.rules.deck.cards), response.text), page


@pytest.mark.parametrize(
    "query",
    [
        "games/table/?deal__hands__0__0=2C",
        "games/table/?deal__icontains=2C",
        "games/table/?rematch_of__deal__first=0",
        "games/game/?table__rematch__deal__first=0",
        "games/rating/?user__hosted_tables__deal__first=0",
        "accounts/user/?hosted_tables__deal__first=0",
    ],
)
def test_no_filter_can_probe_a_deal(operator, query):
    assert operator.get(f"/admin/{query}").status_code == 400


def test_the_listed_filters_work(operator, six):
    store_game(six[:2], [7, 6])
    for query in ("table/?status__exact=finished", "game/?rated__exact=1&variant=go-fish"):
        assert operator.get(f"/admin/games/{query}").context["cl"].result_count == 1
