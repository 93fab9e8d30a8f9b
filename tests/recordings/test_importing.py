import json

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts import lifecycle, signals
from games import engine
from games.clubs import by_hand, ladder, members
from games.common.refusals import Refusal
from games.models import Club, ClubGame, Recording
from games.recordings import importing, limits
from games.sheets import game_from_json
from tests.accounts.helpers import become_guest, client_of
from tests.clubs.helpers import make_club
from tests.engine.games import random_game
from tests.factories import make_users
from tests.sheets.games import ask, claim, sheet_of, short_sheet, whole_sheet

pytestmark = pytest.mark.django_db

IMPORT, CHECK, PAGE = "/api/v1/games/import/", "/api/v1/games/check/", "/replays/recorded/"
UNPLAYED = engine.replay_to_json(game_from_json(short_sheet())) | {"actions": []}


def named(*names):
    return [{"name": name} for name in names]


def send(client, game, to=IMPORT):
    return client.post(to, game, content_type="application/json")


def upload(client, content):
    return client.post(PAGE, {"file": SimpleUploadedFile("game.json", content)})


def rows():
    return {model.__name__: model._base_manager.count() for model in apps.get_models()}


@pytest.fixture
def ann():
    return client_of(*make_users("ann"))


def test_a_sheet_becomes_a_reviewed_replay_and_touches_nothing_else(ann):
    sheet, before = whole_sheet(players=named("Zoë", "A & B", "Zoë", "")), rows()
    answer = send(ann, sheet)
    assert answer.status_code == 201
    address = f"/api/v1/games/{answer.json()['id']}/"
    game, review = ann.get(address).json(), ann.get(address + "review/").json()
    assert [player["name"] for player in game["players"]] == ["Zoë", "A & B", "Zoë (2)", "Player 4"]
    assert (game["recorded"], game["private"], game["rated"]) == (True, True, False)
    assert engine.replay_from_json(game).final_state().winners == tuple(game["verdict"]["winners"])
    assert len(review["moves"]) == game["moves"]
    assert ann.get(address + "review/").json() == review
    page = ann.get(answer.json()["url"]).text
    assert "not played on the site" in page
    assert "confirm-buttons" in page, "or Delete would not ask"
    assert "A &amp; B" in page
    assert "A &amp; B" in ann.get(PAGE).text
    assert ann.get("/api/v1/games/").json()["results"] == []
    assert {name for name, count in rows().items() if count != before[name]} == {
        "Recording",
        "RecordedSeat",
    }
    # Its own download, which has passes, hands and a name that nobody could type, is the same game.
    assert send(ann, game).json() == send(ann, sheet).json() == answer.json()


def test_it_is_private_until_shared_and_can_be_taken_back(ann):
    ben, address = client_of(*make_users("ben")), send(ann, short_sheet()).json()["url"]

    def seen_after(client, button):
        client.post(address + "keep/", {"do": button})
        return [each.get(address).status_code == 200 for each in (ann, ben, Client())]

    assert "scored as it stood" in ann.get(address).text
    assert seen_after(ben, "share") == [True, False, False]
    assert seen_after(ann, "share") == [True, True, True]
    cached = Client().get(f"/api/v1/games/{Recording.objects.get().pk}/")["Cache-Control"]
    assert cached.startswith("private")
    assert seen_after(ben, "delete") == [True, True, True]
    assert seen_after(ann, "unshare") == [True, False, False]
    assert seen_after(ann, "delete") == [False, False, False]


def test_a_visitor_uploads_any_game_however_it_was_saved():
    game = engine.replay_to_json(random_game(engine.rules_for("go-fish", 2, {"book": 2}), 1))
    text, client = json.dumps(game, indent=1).replace("\n", "\r\n"), Client()
    saved = [text.encode(), text.encode("utf-8-sig"), f"[{text}]\n".encode("utf-16")]
    assert {upload(client, content).url for content in saved} == {
        f"/replays/{Recording.objects.get().pk}/"
    }


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [
        (b"", 400, "holds no game"),
        (b'{"seats": 6,\n}', 400, "line 2, column 1"),
        ('{"name": "Zoë"}'.encode("cp1252"), 400, "Save the file as UTF-8"),
        (b"{}\n{}", 400, "more than one game"),
        (b"[" * 9999, 400, "too deep"),
        (b" " * limits.MAX_BYTES + b"{}", 413, "200 KB"),
        (sheet_of(*[{}] * 1001), 413, "1000 moves"),
        (sheet_of(ask(0, 1, "2C")), 400, "Say who held these"),
        (UNPLAYED, 400, "no moves"),
        (short_sheet(players=named("A", "<b>", "C", "D")), 400, "Player 2: Use only letters"),
        (short_sheet(players=named("A", "B", "shit", "D")), 400, "Player 3: That name could be"),
        (short_sheet(club="x"), 400, "must be a member"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_told_the_cause_and_leaves_nothing(content, status, words):
    before = rows()
    answer = upload(
        Client(), content if isinstance(content, bytes) else json.dumps(content).encode()
    )
    assert (answer.status_code, rows()) == (status, before)
    assert words in answer.text


def test_a_contradiction_names_the_actions_in_the_readers_language(ann):
    sheet = sheet_of(ask(0, 1, "2C", hit=True), ask(0, 1, "9H"), ask(1, 2, "2C", hit=True))
    for to in (CHECK, IMPORT):
        answer = send(ann, sheet, to + "?language=fr").json()
        assert (answer["code"], answer["action"], answer["other"]) == ("contradiction", 2, 0)
        assert "À la ligne 1, Ann reçoit le 2 de trèfle." in answer["detail"]


def test_a_check_tells_only_what_the_table_heard():
    answer = send(Client(), sheet_of(ask(0, 1, "2C", hit=True), ask(0, 3, "3C")), CHECK).json()
    assert (answer["on_turn"], answer["counts"]) == ([3], [9, 7, 8, 8, 8, 8])
    assert (answer["placed"], len(answer["unplaced"])) == ({"2C": 0}, 47)


def test_a_full_shelf_takes_no_new_game(ann, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GAMES", 1)
    games = short_sheet(), short_sheet(), whole_sheet()
    assert [send(ann, game).status_code for game in games] == [201, 201, 409]


def test_at_a_club_it_counts_once_confirmed_and_members_see_it():
    boss, people = make_club(4)
    Club.objects.update(public=False)
    players = [{"member": each.me.pk} for each in people]
    sheet = whole_sheet(club=boss.club.pk, players=players)
    scorer, rival, owner = (client_of(each.me.user) for each in (*people[:2], boss))
    outsider = client_of(*make_users("out"))
    assert send(outsider, sheet).status_code == 404
    assert send(scorer, sheet | {"players": [players[0]] * 4}).status_code == 400
    assert not Recording.objects.exists()

    answer = send(scorer, sheet).json()
    assert send(rival, sheet).json() == send(scorer, sheet).json() == answer
    standings = ladder.season_of(boss.club).standings
    assert (answer["club_game"]["status"], standings.count()) == ("pending", 0)
    by_hand.confirm(people[1], ClubGame.objects.get().pk)
    game = owner.get(f"/api/v1/games/{answer['id']}/").json()
    won = {each["username"] for each in game["players"] if each["outcome"] == "win"}
    assert len(won) == 2
    assert set(standings.filter(wins=1).values_list("member__user__username", flat=True)) == won
    assert f"/replays/{answer['id']}/" in owner.get(f"/clubs/{boss.club.pk}/games/").text
    scorer.post(answer["url"] + "keep/", {"do": "share"})
    assert outsider.get(answer["url"]).status_code == 404

    lifecycle.delete_account(people[2].me.user)
    assert people[2].me.user.username not in rival.get(answer["url"]).text
    scorer.post(answer["url"] + "keep/", {"do": "delete"})
    assert (Recording.objects.count(), ClubGame.objects.count()) == (0, 1)


def test_a_scorer_who_did_not_play_needs_both_teams_and_cannot_publish_their_names_alone():
    boss, (*people, scorer) = make_club(5)
    Club.objects.update(public=True)
    at_club = {"club": boss.club.pk, "players": [{"member": each.me.pk} for each in people]}
    client = client_of(scorer.me.user)
    assert "Nobody has scored" in send(client, short_sheet(**at_club)).json()["detail"]
    address = send(client, whole_sheet(**at_club)).json()["url"]
    game = ClubGame.objects.get()
    assert (by_hand.may_strike(scorer.me, game), by_hand.may_correct(scorer.me, game)) == (1, 0)

    def gets_out():
        client.post(address + "keep/", {"do": "share"}, follow=True)
        return Client().get(address).status_code == 200

    assert by_hand.confirm(people[0], game.pk).status == "pending"
    for same_team_or_neither in (people[0], people[2], scorer):
        with pytest.raises(Refusal, match="An opponent or an organiser"):
            by_hand.confirm(same_team_or_neither, game.pk)
    assert "One team has confirmed" in client.get(f"/clubs/{boss.club.pk}/games/").text
    assert (ladder.season_of(boss.club).standings.count(), gets_out()) == (0, False)
    by_hand.confirm(people[3], game.pk)
    assert (ladder.season_of(boss.club).standings.count(), gets_out()) == (4, True)

    Club.objects.update(public=False)
    assert "Anyone with the link" not in client.get(address).text
    members.delete_club(boss.club)
    assert not gets_out()


def test_a_broken_file_is_explained_in_the_readers_language(ann):
    answer = ann.post(IMPORT + "?language=fr", b"Ann,Ben", content_type="application/json")
    assert "(ligne 1, colonne 1)" in answer.json()["detail"]


def test_a_claim_out_of_turn_points_to_the_house_rule(ann):
    sheet = sheet_of(ask(0, 1, "9H"), claim(2, "222222"), options={"claim_anytime": False})
    assert "change the house rules" in send(ann, sheet, CHECK).json()["detail"]


def test_recordings_follow_a_guest_into_the_export_and_go_with_the_account():
    guest, (ann,) = become_guest(Client(), "Jo"), make_users("ann")
    for user, sheet in ((guest, whole_sheet()), (guest, short_sheet()), (ann, short_sheet())):
        importing.import_game(user, sheet)
    signals.guest_logged_in.send(None, guest_id=guest.pk, user_id=ann.pk)
    files = {}
    for _receiver, more in signals.export_requested.send(None, user=ann):
        files |= more
    exported = [json.loads(line) for line in files["recorded-games.ndjson"]]
    assert [bool(engine.replay_from_json(game).actions) for game in exported] == [True, True]
    lifecycle.delete_account(ann)
    assert not Recording.objects.exists()
