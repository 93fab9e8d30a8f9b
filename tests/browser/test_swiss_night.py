"""A playing organiser runs a Swiss from a phone to its podium, with a projector beside it.

The other players use the services.
"""

from playwright.sync_api import expect

from games.clubs import attendance, members, standings
from games.clubs.names import Roster
from games.models import Club, Night, Round
from tests.browser.test_club_night import finish, look_over, sit_down, tables_of
from tests.factories import make_users
from tests.harness.browser import resize
from tests.harness.waiting import wait_until

NAMES = "Cleo", "Maximiliana", "Bartholomew_Featherstonehaugh", "Dev"
SCREENS = {"width": 1920, "height": 1080}, {"width": 1280, "height": 720}
# Words on two lines, short names that are cut, and names off the screen or under 1/40 of it.
UNREADABLE = """(isProjector) => [...document.querySelectorAll(".name")].flatMap((name) => {
  const [text, range, box] = [name.firstChild, new Range(), name.getBoundingClientRect()];
  const small = parseFloat(getComputedStyle(name).fontSize) < innerHeight / 40;
  if (isProjector && box.height && (small || box.bottom > innerHeight)) return text.data;
  if (name.textContent.length < 12 && name.scrollWidth > name.clientWidth) return text.data;
  return [...text.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
  });
})"""


def assert_legible(phone, projector):
    assert phone.evaluate(UNREADABLE, False) == []
    for size in SCREENS:
        resize(projector, size)
        assert projector.evaluate(UNREADABLE, True) == []


def test_a_playing_organiser_runs_a_swiss_to_its_podium(new_page, server):
    phone, projector = new_page(phone=True), new_page(viewport=SCREENS[1])
    phone.goto("/clubs/")
    phone.get_by_label("Your name").fill("Olive")
    phone.get_by_label("The club’s name").fill("Pond Life")
    phone.get_by_role("button", name="Start the club").click()
    phone.wait_for_url("**/clubs/*/")
    club = Club.objects.get()
    phone.goto(f"/clubs/{club.pk}/events/new/?variant=go-fish")
    phone.get_by_role("radio", name="Swiss").check()
    phone.get_by_label("Rounds").fill("2")
    phone.get_by_role("button", name="Make the night").click()
    phone.get_by_role("button", name="Check in", exact=True).click()
    expect(phone.get_by_role("heading", name="You are checked in")).to_be_visible()
    phone.get_by_role("link", name="Projector").click()
    projector.goto(phone.get_by_label("The projector’s link").input_value())
    phone.go_back()

    night, fetched = Night.objects.get(), []
    projector.on("request", lambda request: fetched.append(request.resource_type))
    for user in make_users(*NAMES):
        attendance.check_in(members.join(club, user, club.invite), night, attendance.PHONE_LEASE)
    for page in (phone, projector):
        expect(page.get_by_role("heading", name="5 people are here")).to_be_visible()

    def play(number):
        """The organiser is sent to their seat, unless they have the bye, and finds the way back."""
        phone.get_by_role("button", name="Seat everyone").click()
        wait_until(Round.objects.filter(number=number).exists)
        sit_down(tables := tables_of(number))
        for table in tables:
            if "Olive" in (person.name for person in table.people):
                phone.wait_for_url(f"**/tables/{table.id}/")
                phone.locator(".live-bar").get_by_label("Back to the club night").click()
        for page in (phone, projector):
            expect(page.get_by_role("heading", name=f"Round {number} of 2")).to_be_visible()
            expect(page.get_by_role("heading", name="Bye")).to_be_visible()
        return tables

    # The phone misses the end of the first round, and catches up.
    tables = play(1)
    phone.expected_errors.append("net::ERR_|WebSocket")
    phone.context.set_offline(True)
    for table in tables:
        finish(table)
    expect(projector.get_by_text("Every game is over")).to_be_visible()
    phone.context.set_offline(False)
    expect(phone.get_by_text("Your place:")).to_be_visible()
    expect(phone.locator("tr.is-you")).to_contain_text("Olive")
    assert_legible(phone, projector)

    play(2)
    phone.get_by_role("button", name="Time is up").click()
    phone.get_by_role("alertdialog").get_by_role("button", name="Time is up").click()
    for page in (phone, projector):
        expect(page.locator("#podium")).to_be_visible()
    rows = standings.of(night)
    winner = Roster(club).name(rows[0].members[0])
    for page in (phone, projector):
        expect(page.locator(".podium__step--1")).to_contain_text(winner)
    assert_legible(phone, projector)
    look_over(phone, projector)
    phone.get_by_role("button", name="End the night").click()
    phone.get_by_role("alertdialog").get_by_role("button", name="End the night").click()
    expect(phone.get_by_role("heading", name="This club night is over")).to_be_visible()
    assert not {"fetch", "xhr", "document"} & set(fetched)
    assert club.members.count() == 5

    projector.expected_errors.append("404")
    phone.get_by_role("link", name="Projector").click()
    phone.get_by_role("button", name="Make a new link").click()
    phone.get_by_role("alertdialog").get_by_role("button", name="Make a new link").click()
    expect(projector.get_by_text("This projector link does not work")).to_be_visible()
