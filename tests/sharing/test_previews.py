import struct
import subprocess
import sys
import time
from concurrent.futures import Future
from xml.etree import ElementTree

import pytest
from django.test import Client

from accounts import lifecycle
from accounts.limits import RateLimit
from games.clubs import by_hand, clubs
from games.common import analysis
from games.engine import VARIANTS
from games.models import ClubGame, Game, Table
from games.puzzles import choosing, course
from games.recordings import importing, keeping
from games.sharing import drawing, gallery, pictures, replay_previews
from games.sharing.pictures import Picture, Row, Words
from tests.accounts.helpers import client_of
from tests.clubs.helpers import make_club
from tests.factories import finished_table, make_users, started_table
from tests.replays.helpers import short_game
from tests.sharing.helpers import tags_of
from tests.sheets.games import short_sheet, whole_sheet

pytestmark = pytest.mark.django_db

PLAIN = "/static/games/previews/invitation.png"


@pytest.fixture(autouse=True)
def drawn(monkeypatch, settings, tmp_path):
    """The pictures sent to a worker, which answers with their words."""
    settings.DATA_DIR, sent = tmp_path, []

    def submit(_unless_late, _deadline, _draw, picture):
        sent.append(picture)
        future = Future()
        future.set_result(repr(picture).encode().ljust(40_000))
        return future

    monkeypatch.setattr(analysis, "submit", submit)
    return sent


@pytest.fixture
def people():
    return make_users("annie", "benjy")


def fetch(address):
    return Client().get(address)


def words_in(picture):
    texts = ElementTree.fromstring(drawing.svg(picture)).iter("{http://www.w3.org/2000/svg}text")
    return [each.text for each in texts]


def test_a_replay_and_a_moment_say_who_did_what_and_are_drawn_once(people, drawn):
    game = short_game(people)
    whole, moment = (tags_of(f"/replays/{game.pk}/{query}") for query in ("", "?move=1&view=1"))
    assert whole["title"] == "annie against benjy · Go Fish"
    assert whole["page"].startswith(whole["title"])
    assert "benjy won." in whole["description"]
    assert moment["title"].startswith("Move 1: annie asks benjy for ")
    assert moment["url"] == f"http://testserver/replays/{game.pk}/?move=1&view=1"
    assert whole["image"].startswith("http://testserver/previews/")
    assert drawn == []

    answers = [fetch(tags["image"]) for tags in (whole, moment, whole, moment)]
    assert [answer["Content-Type"] for answer in answers] == ["image/png"] * 4
    assert len(drawn) == 2
    assert {"Go Fish", "annie", "benjy"} <= set(words_in(drawn[0]))
    again = Client().get(whole["image"], headers={"If-None-Match": answers[0]["ETag"]})
    assert again.status_code == 304

    french = tags_of(f"/replays/{game.pk}/", **{"Accept-Language": "fr"})
    assert french["title"] == "annie contre benjy · Pêche"
    assert "Pêche" in fetch(french["image"]).text
    for odd in ("0", "-1", "x", "²", "9" * 5000):
        assert tags_of(f"/replays/{game.pk}/?move={odd}")["image"] == whole["image"]
    assert tags_of(f"/replays/{game.pk}/?move=999")["title"].startswith(f"Move {game.moves}: ")


def test_a_team_game_shows_its_teams_and_a_claim_its_cards(people):
    game = Game.objects.get(pk=finished_table([*people, "easy", "hard"], "literature").id)
    preview = replay_previews.of_replay(game, game.moves)
    assert (" claims the " in preview.title, len(preview.picture.cards)) == (True, 6)
    preview = replay_previews.of_replay(game)
    assert preview.title == "annie and Gill against benjy and Pearl · Literature"
    assert [team.score for team in preview.picture.teams] == [r.score for r in game.seats[:2]]


@pytest.mark.parametrize("why", ["private", "children", "invitation"])
def test_what_is_not_public_names_nobody_even_to_its_players(why, people, settings):
    game = short_game(people)
    kept = [tags_of(f"/replays/{game.pk}/?move={move}")["image"] for move in (0, 1)]
    assert [fetch(address).status_code for address in kept] == [200, 200]
    Game.objects.update(private=why == "private")
    Table.objects.update(little_ones=why == "children")
    settings.SIGNUP = "invitation" if why == "invitation" else "open"

    tags = tags_of(f"/replays/{game.pk}/?move=1", client_of(people[0]))
    assert (tags["title"], tags["image"]) == ("Go Fish replay", f"http://testserver{PLAIN}")
    assert not any(name in str(tags) for name in ("annie", "benjy"))
    assert [fetch(each).status_code for each in (*kept, f"/embed/{game.pk}/")] == [404] * 3
    assert "share-snippet" not in fetch(f"/replays/{game.pk}/").text


def test_a_game_in_play_has_no_picture(people):
    table = started_table(people)
    for path in (".png", "/1.png"):
        assert fetch(f"/previews/replays/{table.id}{path}").status_code == 404


def test_a_picture_follows_a_new_name_a_ban_a_deletion_and_a_voiding(people):
    (ann, ben), game = people, short_game(people)
    first, own = (tags_of(page)["image"] for page in (f"/replays/{game.pk}/", "/players/benjy/"))
    assert "annie" in fetch(first).text
    assert "benjy" in fetch(own).text
    addresses = {first}

    def shown():
        """At the address that a chat app already has."""
        addresses.add(tags_of(f"/replays/{game.pk}/")["image"])
        return fetch(first).text

    ann.username = "anna"
    ann.save()
    assert "'anna'" in shown()
    lifecycle.ban(ben)
    assert "benjy" not in shown() + str(tags_of(f"/replays/{game.pk}/?move=1"))
    frame = fetch(f"/embed/{game.pk}/").text
    assert ("benjy" in frame, "Player 2 won." in frame) == (False, True)
    assert fetch(own).status_code == 404
    lifecycle.delete_account(ann)
    assert "anna" not in shown()
    Game.objects.update(voided=True)
    assert "voided" in shown()
    assert len(addresses) == 5


def test_a_recorded_game_is_shown_only_while_it_is_shared(people):
    recording = importing.import_game(people[0], short_sheet())
    recording.seats.filter(seat=0).update(name="Granny")
    page, owner = f"/replays/{recording.pk}/", client_of(people[0])
    outside = (f"/previews/replays/{recording.pk}.png", f"/embed/{recording.pk}/")
    for shared in (False, True, False):
        keeping.share(people[0], recording.pk, shared)
        assert ("Granny" in str(tags_of(page, owner))) == shared
        assert ["Granny" in owner.get(address).text for address in outside] == [shared] * 2


def test_a_club_that_goes_private_stops_sharing_its_recorded_games_for_good():
    boss, members = make_club(4)
    clubs.set_public(boss, True)
    scorer, players = members[0].me.user, [{"member": each.me.pk} for each in members]
    sheet, own = whole_sheet(club=boss.club.pk, players=players), client_of(scorer)
    game = own.post("/api/v1/games/import/", sheet, "application/json").json()
    by_hand.confirm(members[1], ClubGame.objects.get().pk)
    keeping.share(scorer, game["id"], True)
    assert fetch(game["url"]).status_code == 200

    clubs.set_public(boss, False)
    page = own.get(game["url"]).text
    assert not any(words in page for words in ("Anyone with the link", "share-snippet"))
    clubs.disband(boss)
    assert fetch(game["url"]).status_code == 404


def test_a_club_is_shown_only_while_it_is_public(settings):
    boss, _ = make_club(2)
    pages = f"/clubs/{boss.club.pk}/", f"/clubs/join/{boss.club.invite}/"
    clubs.set_public(boss, True)
    tags = tags_of(pages[0])
    assert tags["title"] == tags_of(pages[1])["title"] == "Pond Life"
    assert "A club with 3 members." in fetch(tags["image"]).text

    for public, settings.SIGNUP in ((False, "open"), (True, "invitation")):
        clubs.set_public(boss, public)
        assert fetch(tags["image"]).status_code == 404
        for hidden in (tags_of(pages[0], client_of(boss.me.user)), tags_of(pages[1])):
            assert "Pond" not in str(hidden | {"page": ""})


def test_a_puzzle_shows_its_question_and_the_hand_whatever_the_answer_is(drawn, monkeypatch):
    tags = tags_of("/puzzles/lesson-3/")
    fetch(tags["image"])
    assert drawn[0].below == tags["description"] == course.STEPS["lesson-3"].question
    assert drawn[0].cards

    puzzle = choosing.puzzle_for(None, "lesson-3")
    puzzle.solutions, puzzle.proofs = [{"seat": puzzle.solutions[0]["seat"]}], []
    monkeypatch.setattr(choosing, "puzzle_for", lambda *_: puzzle)
    assert tags_of("/puzzles/lesson-3/") == tags


def test_a_crawler_of_every_move_gets_a_few_and_leaves_room_for_others(people, drawn, monkeypatch):
    monkeypatch.setattr(gallery, "MOMENTS_PER_GAME", RateLimit("few-pictures", 2, 60))
    game = short_game(people)
    answers = [fetch(f"/previews/replays/{game.pk}/{move}.png") for move in (1, 2, 3, 4, 1, 99)]
    assert [answer.status_code for answer in answers] == [200, 200, 302, 302, 200, 404]
    assert (answers[2].url, len(drawn)) == (PLAIN, 2)
    assert fetch(f"/previews/replays/{game.pk}.png").status_code == 200


def test_the_disk_is_bounded_and_a_fault_costs_no_picture(monkeypatch, settings, tmp_path):
    monkeypatch.setattr(gallery, "MOST_BYTES", 600_000)
    for number in range(40):
        gallery.png_of(Picture("Fish", "en", Words(str(number))))
    assert 0 < sum(file.stat().st_size for file in tmp_path.rglob("*.val")) <= 600_000

    settings.DATA_DIR = tmp_path / "a file"
    settings.DATA_DIR.touch()
    assert gallery.png_of(Picture("Fish", "en", Words("no room")))


def test_a_picture_that_nobody_asks_for_is_deleted(monkeypatch, tmp_path):
    gallery.png_of(Picture("Fish", "en", Words("old")))
    gallery.clean_up()
    assert len(list(tmp_path.rglob("*.val"))) == 1
    later = time.time() + gallery.KEPT_FOR.total_seconds() + 1
    monkeypatch.setattr(time, "time", lambda: later)
    gallery.clean_up()
    assert list(tmp_path.rglob("*.val")) == []


def test_names_stay_text_and_are_never_boxes():
    names = ("</text><evil>&\0", "Zoë Ωμέγα Иван", "محمد", "Pond 🐟", "李明", "W" * 50)
    rows = tuple(Row(Words(name, "Player 5")) for name in names)
    cards = VARIANTS["happy-families"].deck.cards[:4]
    picture = Picture("Fish", "fr", Words("Go Fish"), rows=rows, cards=cards)
    words = words_in(picture)
    assert {"</text><evil>&", *names[1:3], "Pond", "Player 5"} <= set(words)
    assert any(word and word.endswith("W…") for word in words)
    png = pictures.draw(picture)
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (1200, 630))


def test_only_a_worker_loads_the_libraries():
    script = (
        "import sys, django; django.setup(); import games.urls, games.jobs;"
        "print({'resvg_py', 'fontTools', 'pymupdf_fonts', 'games.art'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
