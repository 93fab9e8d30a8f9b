"""The spreadsheets that people download, read back by another library."""

from datetime import datetime
from io import BytesIO

import openpyxl
import pytest

from accounts.models import User
from games.clubs import access, attendance, by_hand, nights, rounds, spreadsheets, workbooks
from games.models import ClubGame
from games.tables import commands
from games.tables.presence import connections
from games.tables.state import loading
from tests.accounts.helpers import client_of
from tests.clubs.helpers import enter, find_no_shows, make_club, make_night, play_round, seat
from tests.factories import play_on

pytestmark = pytest.mark.django_db
NAMES = ["Avril 2", "Enero 5", "Vrai", "Mary (2)", "=1+1", "007", "<r>x</r>", "_x0041_", "Zoë"]


def read(visit, path, language="en"):
    """Each sheet's rows, by their headings."""
    response = client_of(visit.me.user).get(path, headers={"Accept-Language": language})
    assert response["Content-Type"] == spreadsheets.TYPE
    sheets = {}
    for sheet in openpyxl.load_workbook(BytesIO(response.getvalue())):
        assert {cell.data_type for row in sheet for cell in row} <= {"s", "n", "d"}  # No formula.
        headings, *rows = sheet.values
        assert len(set(headings)) == len(headings)
        sheets[sheet.title] = [dict(zip(headings, row, strict=True)) for row in rows]
    return sheets


@pytest.mark.parametrize(
    ("language", "player", "change", "large"),
    [
        ("en", "Player", "Rating change", False),
        ("fr", "Joueur", "Variation de cote", False),
        ("es", "Nombre", "Cambio de Elo", True),
    ],
)
def test_names_are_text_and_numbers_are_numbers(at, monkeypatch, language, player, change, large):
    monkeypatch.setattr(workbooks, "LARGE", 0 if large else 100)
    names = [name for name in NAMES if not (large and name.startswith("_x"))]
    boss, people = make_club(len(names))
    at(2027, 7, 1, 18, 30)
    for visit, name in zip(people, names, strict=True):
        enter(boss, (people[0] if visit != people[0] else people[1], 4), (visit, 9))
        User.objects.filter(pk=visit.me.user_id).update(is_guest=True, nickname=name)
    ClubGame.objects.update(played_at="2027-07-01T18:30Z")
    (rungs,) = read(boss, f"/clubs/{boss.club.pk}/ladder.xlsx", language).values()
    (seats,) = read(boss, f"/clubs/{boss.club.pk}/results.xlsx", language).values()
    assert {row[player] for row in rungs} == {row[player] for row in seats} == set(names)
    assert [row[change] for row in seats[:4]] == [-20, 20, -22.3, 22.3]
    assert datetime.fromisoformat("2027-07-01 19:30") in seats[0].values()  # By the club's clock.


def test_a_night_s_file_and_the_club_s_games_name_forfeits_byes_and_struck_games():
    boss, people = make_club(3)
    night = make_night(boss, people, format="swiss", round_count=2)
    play_round(boss, night)
    by_hand.strike(boss, ClubGame.objects.get().pk)
    (table,) = seat(boss, night)
    leaver, stayer = table.seats
    commands.perform(table.id, leaver.user_id, "leave")
    if not ClubGame.objects.filter(table=table.id).exists():
        commands.perform(table.id, stayer.user_id, "take-win")
    nights.end(boss, night)

    sheets = read(boss, f"/events/{night.pk}/standings.xlsx")
    said = sorted((row["Round"], row["Result"]) for row in sheets["Round by round"])
    assert said == [
        *[(1, "Bye"), (1, "Struck out"), (1, "Struck out")],
        *[(2, "Bye"), (2, "Lost by forfeit"), (2, "Won by forfeit")],
    ]
    standings = {row["Name"]: row for row in sheets["Standings"]}
    assert standings[leaver.name]["Forfeits"] == 1
    assert [sum(row[each] for row in standings.values()) for each in ("Byes", "Points")] == [2, 3]
    assert [(row["Result"], row["Note"]) for row in sheets["Games"]] == [
        *[("Struck out", None)] * 2,
        *[("Lost by forfeit", "resigned"), ("Won by forfeit", None)],
    ]
    assert read(boss, f"/clubs/{boss.club.pk}/results.xlsx")["Games"] == sheets["Games"]
    listed = client_of(boss.me.user).get(f"/clubs/{boss.club.pk}/games/").text
    assert all(words in listed for words in ("Forfeit", "(resigned)", "keeps its standings"))


def test_the_files_name_who_never_came_and_whom_a_bot_stood_in_for():
    boss, people = make_club(3)
    night = make_night(boss, people, seats=3)
    (table,) = seat(boss, night)
    absent, away, stayer = table.seats
    for each in (away, stayer):
        connections.visit(table.id, each.user_id)
    find_no_shows()
    attendance.check_out(access.visit(boss.club.pk, User.objects.get(pk=away.user_id)), night)
    play_on(loading.load(table.id))
    seats = read(boss, f"/events/{night.pk}/standings.xlsx")["Games"]
    assert {row["Player"]: row["Note"] for row in seats} == {
        absent.name: "never came",
        away.name: "a bot finished",
        stayer.name: None,
    }


def test_a_game_that_nobody_came_to_is_no_loss_on_any_sheet():
    boss, people = make_club(2)
    night = make_night(boss, people, format="swiss")
    (table,) = seat(boss, night)
    find_no_shows()
    rounds.play_out(boss, night)
    play_on(loading.load(table.id))
    sheets = read(boss, f"/events/{night.pk}/standings.xlsx")
    assert {row["Result"] for row in sheets["Games"] + sheets["Round by round"]} == {"Nobody came"}


def test_the_api_s_csv_keeps_its_columns():
    boss, (a, b) = make_club(2)
    enter(boss, (a, 9), (b, 4))
    browser, club = client_of(boss.me.user), f"/api/v1/clubs/{boss.club.pk}"
    ladder, results = (
        browser.get(f"{club}/{name}.csv").getvalue().decode("utf-8-sig").splitlines()
        for name in ("ladder", "results")
    )
    assert ladder[:2] == ["rank,name,rating,games,wins,ties,losses", "1,p00,1520,1,1,0,0"]
    assert results[0] == "game,played_at,variant,cards,status,side,name,score,outcome,change"
    assert results[1].endswith(",go-fish,real,confirmed,1,p00,9,win,20.0")
