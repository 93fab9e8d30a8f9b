"""A night of 14 over two rounds, with a latecomer, a no-show, a restart and a game by hand.

The organiser, the projector and two phones are real pages. The other players use the services.
"""

from statistics import mean

from playwright.sync_api import expect

from games import bots
from games.clubs import attendance, members
from games.common.refusals import Refusal
from games.models import Club, Night, Round, Seat, Table
from games.tables.presence import connections
from games.tables.state import loading
from tests.clubs.helpers import find_no_shows, time_passes
from tests.factories import make_users, play_on
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll
from tests.harness.waiting import wait_until

NAMES = "Ada Ben Cleo Dev Esme Femi Gus Hana Ivo Jun Kit Lars".split()  # noqa: SIM905
NO_SHOW, ON_A_PHONE, LATE = "Lars", "Granny Jo", "Tardy Tom"


def tables_of(number):
    rows = Round.objects.get(number=number).tables.order_by("number")
    return [loading.load(row.pk) for row in rows]


def sit_down(tables):
    for table in tables:
        for person in table.people:
            if person.name != NO_SHOW:
                connections.visit(table.id, person.user_id)


def finish(table):
    """The server's bots move too, so a move of ours may come too late."""
    while (table := loading.load(table.id)).playing:
        try:
            play_on(table)
        except Refusal as refusal:
            if refusal.code not in ("stale", "game_over"):
                raise
    return table


def elo_by_hand(games):
    """From docs/clubs.md, with none of the site's code. None is a medium bot."""
    ladder, bot = {}, bots.bot_rating("russian-fish", "medium")
    for teams, sets in games:
        means = [mean(ladder.get(name, 1500) if name else bot for name in team) for team in teams]
        for us, them in ((0, 1), (1, 0)):
            result = 0.5 if sets[us] == sets[them] else sets[us] > sets[them]
            expected = 1 / (1 + 10 ** ((means[them] - means[us]) / 400))
            for name in filter(None, teams[us]):
                ladder[name] = ladder.get(name, 1500) + 40 * (result - expected)
    return {name: round(rating) for name, rating in ladder.items()}


def as_played(table, uncounted):
    names = [s.name if s.user_id and s.name not in uncounted else None for s in table.seats]
    return (names[0::2], names[1::2]), table.state.scores[:2]


def look_over(*pages):
    for page in pages:
        assert_accessible(page)
        assert_no_sideways_scroll(page)


def test_a_night_of_fourteen(new_page, server):
    organiser = new_page(make_users("Olive")[0])
    organiser.goto("/clubs/")
    organiser.get_by_label("The club’s name").fill("Pond Life")
    organiser.get_by_role("button", name="Start the club").click()
    link = organiser.locator("#invitation-link").input_value()
    organiser.get_by_role("link", name="Start or plan a night").click()
    organiser.get_by_role("button", name="Make the night").click()
    expect(organiser.get_by_role("button", name="Seat everyone")).to_be_disabled()
    organiser.get_by_role("link", name="Projector").click()
    with organiser.expect_popup() as popup:
        organiser.get_by_role("link", name="Open it here").click()
    organiser.go_back()
    projector, club, night = popup.value, Club.objects.get(), Night.objects.get()
    Night.objects.update(settings=night.settings | {"pace": "slow"})

    def arrive(name):
        phone = new_page(phone=True)
        phone.goto(link)
        phone.get_by_label("Your name").fill(name)
        phone.get_by_role("button", name="Join and check in").click()
        expect(phone.get_by_role("heading", name="You are checked in")).to_be_visible()
        return phone

    granny = arrive(ON_A_PHONE)
    for user in make_users(*NAMES):
        attendance.check_in(members.join(club, user, club.invite), night, attendance.PHONE_LEASE)
    time_passes(night, 120)
    for page in (organiser, projector):
        expect(page.get_by_role("heading", name="13 people are here")).to_be_visible()

    # The first round, adjusted before it starts.
    organiser.get_by_role("button", name="Adjust the seating first").click()
    first, second = (organiser.locator(".seating").nth(n).locator("label").first for n in (0, 1))
    moved = first.inner_text()
    first.click()
    second.click()
    expect(second).to_have_text(moved)
    look_over(organiser)
    organiser.get_by_role("button", name="Seat everyone").dblclick()
    granny.wait_for_url("**/tables/*/")
    tables = tables_of(1)
    assert (len(tables), Table.objects.count()) == (3, 3)
    assert tables[1].seats[0].name == moved
    assert Seat.objects.get(user__nickname=ON_A_PHONE).table_id in granny.url
    sit_down(tables)
    find_no_shows()
    expect(projector.get_by_text(f"{NO_SHOW} (a bot stands in)")).to_be_visible()

    tom = arrive(LATE)
    look_over(tom)
    tom.get_by_role("button", name="Take over from a bot now").click()
    tom.wait_for_url("**/tables/*/")
    games = [as_played(finish(table), {NO_SHOW, LATE}) for table in tables]
    expect(projector.locator(".seating").first.locator(".side__score")).to_have_text(
        [str(score) for score in games[0][1]]
    )
    expect(projector.locator("#standings tbody tr")).to_have_count(12)
    look_over(projector)

    # The second. One phone has gone back to the night's page, and one is still at its old table.
    tom.get_by_role("dialog").get_by_role("link", name="Back to the club night").click()
    organiser.get_by_role("button", name="Seat everyone").click()
    wait_until(Round.objects.filter(number=2).exists)
    sit_down(tables := tables_of(2))
    table_of = {person.name: table for table in tables for person in table.people}
    assert set(table_of) == {*NAMES, ON_A_PHONE, LATE} - {NO_SHOW}
    granny.wait_for_url(f"**/tables/{table_of[ON_A_PHONE].id}/")
    tom.wait_for_url(f"**/tables/{table_of[LATE].id}/")

    # The server is killed in mid-round, and the projector says so until it is back.
    for page in (organiser, granny, tom):
        page.expected_errors.append("net::ERR_|WebSocket")
    server.kill()
    expect(projector.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    expect(projector.get_by_text("Reconnecting")).to_be_hidden()
    expect(projector.get_by_text("In play")).to_have_count(3)
    games += [as_played(finish(table), set()) for table in tables]

    # A game with real cards, which Granny enters and her opponent confirms.
    teams = [ON_A_PHONE, "Ada", "Ben"], [LATE, "Cleo", "Dev"]
    granny.goto(f"/clubs/{club.pk}/games/new/")
    for team, colour in zip(teams, ("Orange", "Blue"), strict=True):
        for name in team:
            granny.get_by_role("radiogroup", name=name).get_by_label(colour).check()
    granny.get_by_label("Orange’s sets").fill("5")
    granny.get_by_label("Blue’s sets").fill("3")
    granny.get_by_role("button", name="Save").click()
    expect(granny.get_by_text("Not confirmed yet")).to_be_visible()

    def ladder():
        organiser.goto(f"/clubs/{club.pk}/ladder/")
        rows = (row.split("\t") for row in organiser.locator("#rungs tbody tr").all_inner_texts())
        return {name: int(rating) for _, name, rating, *_ in rows}

    assert ladder() == elo_by_hand(games)
    tom.goto(f"/clubs/{club.pk}/")
    with tom.expect_navigation():
        tom.get_by_role("button", name="Confirm").click()
    assert ladder() == elo_by_hand([*games, (teams, (5, 3))])
    assert len(ladder()) == 13
