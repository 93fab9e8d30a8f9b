import re
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.access.test_hostile_names import NICKNAME, USERNAME
from tests.factories import finished_table, make_users, play_on, started_table, waiting_table
from tests.harness.browser import PASSWORD, assert_accessible, assert_no_sideways_scroll
from tests.harness.clients import Http
from tests.harness.waiting import wait_until


def check(page):
    assert_no_sideways_scroll(page)
    assert_accessible(page)


def open_from_account(page, link):
    page.goto("/accounts/")
    page.get_by_role("main").get_by_role("link", name=link).click()


def press(page, button):
    page.get_by_role("main").get_by_role("button", name=button).click()


def test_an_account_from_guest_to_deletion(new_page, server):
    page = new_page(phone=True)
    table = f"/tables/{waiting_table([*make_users('host'), None, None]).id}/"
    page.goto(table)
    page.fill("[name=name]", "Jo")
    page.press("[name=name]", "Enter")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("banner").get_by_role("link", name="Sign up").click()
    expect(page.get_by_role("main")).to_contain_text("the games you played as Jo")
    page.get_by_label("Name").fill("joanna")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_label("E-mail").fill("jo@example.com")
    check(page)
    press(page, "Sign up")
    expect(page).to_have_url(server.url + table)
    expect(page.get_by_role("main")).to_contain_text("joanna")

    open_from_account(page, "API tokens")
    page.get_by_label("What is it for?").fill("my bot")
    press(page, "Make a token")
    program = Http(server, token=page.locator("#new-token").inner_text())
    assert program.get(f"/api/v1{table}").json()["seat"] == 1
    check(page)
    press(page, "Revoke my bot")
    expect(page.get_by_role("alertdialog")).to_contain_text("Revoke “my bot”?")
    assert program.get(f"/api/v1{table}").status_code == 200
    page.get_by_role("alertdialog").get_by_role("button", name="Revoke").click()
    expect(page.get_by_role("status")).to_contain_text("no longer works")
    assert program.get(f"/api/v1{table}").status_code == 401

    page.goto("/accounts/")
    check(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    assert b"jo@example.com" in ZipFile(download.value.path()).read("account.json")

    press(page, "Log out")
    page.goto("/accounts/login/")
    page.get_by_role("link", name="I forgot my password").click()
    page.get_by_label("E-mail").fill("jo@example.com")
    press(page, "Make the link")
    page.goto(wait_until(lambda: re.search(r"http\S+/reset/key/\S+", server.log))[0])
    page.get_by_label("New password", exact=True).fill("four blue herrings")
    page.get_by_label("New password again").fill("four blue herrings")
    press(page, "Save password")
    page.get_by_label("Name").fill("JOANNA")
    page.get_by_label("Password").fill("four blue herrings")
    check(page)
    press(page, "Log in")
    expect(page).to_have_url(f"{server.url}/")

    open_from_account(page, "Display and sound")
    check(page)
    page.get_by_label("Dark").check()
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    open_from_account(page, "Delete your account")
    page.get_by_label("Your password").fill("four blue herrings")
    press(page, "Delete my account")
    expect(page.get_by_role("status").first).to_contain_text("has been deleted")
    assert Http(server).get(f"/api/v1{table}").json()["players"][1] is None


def test_scripts_draw_hostile_names_as_text(new_page):
    host, guest = make_users("host", "visitor")
    host.username, guest.nickname, guest.is_guest = USERNAME, NICKNAME, True
    host.save()
    guest.save()
    page = new_page(host)
    finished = finished_table([host, guest], rated=True).id
    for path in [
        f"/tables/{waiting_table([host, guest, None]).id}/",
        f"/tables/{play_on(started_table([host, guest]), 6).id}/",
        f"/tables/{finished}/",
        f"/replays/{finished}/?move=6",
    ]:
        page.goto(path)
        expect(page.get_by_text("</script><evil>").first).to_be_attached()
        page.wait_for_load_state("networkidle")
        assert page.locator("evil, [evil]").count() == 0, path


def test_the_eleventh_download_of_everything_shows_a_message(new_page, server, ann):
    for _ in range(9):
        Http(server, ann).get("/accounts/export/")
    page = new_page(ann, phone=True)
    page.expected_errors.append("429")
    page.goto("/accounts/delete/")
    with page.expect_download() as tenth:
        page.get_by_role("link", name="download everything").click()
    assert tenth.value.suggested_filename == "my-fish-data.zip"
    page.get_by_role("link", name="download everything").click()
    expect(page.get_by_text(re.compile(r"Try again in \d+ minutes"))).to_be_visible()
