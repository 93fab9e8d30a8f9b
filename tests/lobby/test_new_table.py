import re
from dataclasses import replace
from html import unescape

import pytest

from accounts.models import User
from games.engine import VARIANTS
from games.models import Table
from games.tables.state import loading
from tests.factories import make_users, waiting_table

pytestmark = pytest.mark.django_db

URL = "/tables/new/"
EVERY_OPTION = {option.name for variant in VARIANTS.values() for option in variant.options}


def ticked(response):
    return dict(re.findall(r'type="radio" name="(\w+)" value="(\w+)"[^>]* checked', response.text))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_form_offers_and_explains_only_this_games_options(client, variant):
    response = client.get(URL, {"variant": variant.name})
    assert ticked(response).keys() & EVERY_OPTION == {option.name for option in variant.options}
    for option in variant.options:
        assert all(choice.explanation in unescape(response.text) for choice in option.choices)
    seats = tuple(map(int, re.findall(r'name="seats" value="(\d)"', response.text)))
    assert seats == (variant.seat_counts if len(variant.seat_counts) > 1 else ())


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_post_with_no_box_ticked_opens_a_standard_public_table(client, variant):
    fields = ticked(client.get(URL, {"variant": variant.name}))
    response = client.post(URL, fields | {"variant": variant.name})
    table = Table.objects.get()
    assert response.url == f"/tables/{table.id}/"
    assert (table.variant, table.seat_count) == (variant.name, variant.usual_seats)
    assert (table.status, table.history, table.seats.count()) == ("waiting", "full", 1)
    assert table.rules.is_default
    assert (table.turn_seconds, table.default_clock) == (None, False)
    assert not table.private


def test_the_form_is_private_to_begin_with_and_takes_choices_from_another_game(client):
    assert 'id="id_private" checked' in client.get(URL).text
    page = client.get(URL, {"variant": "authors", "name": "Granny Jo", "private": "false"}).text
    assert 'value="Granny Jo"' in page
    assert 'id="id_private" checked' not in page


def test_the_hosts_form_keeps_unusual_settings_and_explains_a_refusal(client):
    ann, bob, cat = make_users("ann", "bob", "cat")
    table = waiting_table([ann, bob, cat], turn_seconds=45, pace="instant", options={"book": 2})
    url = f"/tables/{table.id}/settings/"
    client.force_login(ann)
    form = client.get(url)
    assert '<option value="45" selected>' in form.text
    sent = ticked(form) | {"turn_seconds": 45, "private": "on", "seq": table.seq}
    assert "There are 3 people" in client.post(url, sent | {"seats": 2}).text
    assert client.post(url, sent).status_code == 204
    assert loading.load(table.id).settings == replace(table.settings, private=True)
    assert client.post(url, sent).status_code == 409


def test_every_choice_reaches_the_table(client):
    client.force_login(*make_users("ann"))
    players = {"variant": "literature", "seats": 8, "bots": 2, "level": "easy", "bluff": "true"}
    settings = {"private": "on", "rated": "on", "turn_seconds": 30, "history": "last"}
    client.post(URL, players | settings | {"pace": "slow"})
    table = Table.objects.get()
    assert (table.seat_count, table.options["bluff"]) == (8, True)
    assert table.seats.filter(bot_level="easy").count() == 2
    assert (table.private, table.opened_as_rated) == (True, True)
    assert (table.turn_seconds, table.history, table.pace) == (30, "last", "slow")


@pytest.mark.parametrize(
    ("fields", "stored"),
    [
        ({"kind": "now", "days": 259200}, (None, False, False)),
        ({"turn_seconds": "default"}, (None, True, False)),
        ({"kind": "days", "turn_seconds": 30, "history": "last"}, (86400, False, False)),
        ({"kind": "days", "days": 259200}, (259200, False, False)),
        ({"kind": "little", "variant": "literature", "turn_seconds": 30}, (None, False, True)),
    ],
)
def test_the_first_choice_settles_the_kind_of_table(client, fields, stored):
    client.post(URL, {"variant": "go-fish"} | fields)
    assert Table.objects.values_list("turn_seconds", "default_clock", "little_ones").get() == stored


def test_the_rest_is_folded_away_unless_it_has_a_choice_or_a_mistake(client):
    def unfolded(response):
        return 'id="more" open' in response.text

    as_they_were = {"private": "true", "rated": "false", "turn_seconds": "none", "bots": 0}
    assert not unfolded(client.get(URL, as_they_were | {"kind": "days", "seats": 2}))
    assert not unfolded(client.post(URL, {"variant": "go-fish", "name": "<b>"}))
    assert unfolded(client.post(URL, {"variant": "go-fish", "seats": 2, "bots": 2}))
    for choice in ({"rated": "true"}, {"private": "false"}, {"book": 2}):
        assert unfolded(client.get(URL, choice))


def test_a_table_that_bots_fill_starts_at_once(client):
    client.post(URL, {"variant": "go-fish", "seats": 2, "bots": 1})
    assert Table.objects.get().status == "playing"


def test_a_link_presets_what_it_can(client):
    query = "?variant=go-fish&book=2&extra_turn=False&ask=nonsense&bluff=true"
    chosen = ticked(client.get(URL + query))
    assert (chosen["book"], chosen["extra_turn"], chosen["ask"]) == ("2", "false", "rank")
    client.force_login(*make_users("ann"))
    preset = "?rated=true&private=false"
    assert re.findall(r'id="id_(rated|private)" checked', client.get(URL + preset).text) == [
        "rated"
    ]
    assert client.get(URL + "?variant=snap").status_code == 404


def test_a_visitor_gives_a_name_and_hosts_as_a_guest(client):
    assert "will not be rated" in client.get(URL).text
    client.post(URL, {"variant": "go-fish", "name": "Granny Jo"})
    host = Table.objects.get().host
    assert (host.display_name, host.is_guest) == ("Granny Jo", True)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"ask": "card", "extra_turn": "false"}, "needs the extra turn"),
        ({"seats": 2, "bots": 2}, "One seat is yours"),
        ({"turn_seconds": 5}, "5 is not one of"),
        ({"name": "<b>Jo"}, "Use only letters"),
        ({"name": "J" * 21}, "at most 20"),
    ],
)
def test_a_mistake_is_explained_and_the_other_choices_are_kept(client, fields, reason):
    response = client.post(URL, {"variant": "go-fish", "history": "recent"} | fields)
    assert reason in response.text
    assert "<b>Jo" not in response.text
    assert ticked(response)["history"] == "recent"
    assert not Table.objects.exists()
    assert not User.objects.exists()
