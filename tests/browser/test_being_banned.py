from playwright.sync_api import expect

from accounts.models import User
from tests.factories import started_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll
from tests.harness.clients import Http


def test_a_player_who_is_banned_in_play_is_told_so_and_can_go_on_watching(new_page, server, six):
    table = started_table(six[:3])
    page = new_page(six[0], phone=True)
    page.goto(f"/tables/{table.id}/")
    expect(page.get_by_role("status").filter(has_text="Live")).to_be_attached()

    desk = Http(server, User.objects.create_user("molly", is_moderator=True))
    desk.post("/moderation/players/ann/", {"do": "ban", "length": "day"}, allow_redirects=False)
    assert not User.objects.get(username="ann").is_active
    expect(page.get_by_text("A moderator has banned you until")).to_be_in_viewport()
    expect(page.get_by_role("status").filter(has_text="Live")).to_be_attached()
    expect(page.get_by_text("Log in to play on")).to_have_count(0)
    assert_accessible(page)
    assert_no_sideways_scroll(page)
