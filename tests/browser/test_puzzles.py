from playwright.sync_api import expect

from games.models import DailyPuzzle
from games.puzzles import choosing, mining
from games.puzzles.course.teams import GAME
from tests.harness.browser import assert_accessible


def ask(page, group, card, seat):
    for key in (f"group-{group}", f"card-{card}", f"seat-{seat}"):
        page.locator(f"#choices [data-key='{key}']").click()


def test_a_visitor_claims_in_the_lesson_then_solves_the_daily_puzzle_from_memory(new_page):
    page = new_page(phone=True, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/puzzles/lesson-3/")
    page.get_by_role("button", name="Read instead").click()
    expect(page.locator("#log li")).to_have_count(5)
    ask(page, "low-hearts", "7H", 3)
    expect(page.locator("#proof .is-wrong").last).to_contain_text("Pearl cannot have the 7")
    expect(page.locator("#proof")).to_contain_text("Coral took the 7 of hearts")
    assert_accessible(page)
    page.locator("#verdict-sheet").get_by_role("link", name="Try again").click()
    page.get_by_role("button", name="Read instead").click()
    ask(page, "low-hearts", "7H", 1)
    expect(page.locator("#verdict-sheet").get_by_role("link", name="Next step")).to_be_visible()
    page.goto("/puzzles/lesson-4/")
    page.get_by_role("button", name="Claim", exact=True).click()
    for key in ("group-low-hearts", "check", "send"):
        page.locator(f"#claim-sheet [data-key='{key}']").click()
    expect(page.locator("#verdict-title")).to_have_text("That’s right!")

    mining.load_stock()
    of_the_kind = choosing.shared().filter(kind="sure_card", source__replay__variant="russian-fish")
    puzzle = of_the_kind.order_by("pk").first()
    DailyPuzzle.objects.create(day=choosing.today(), puzzle=puzzle)
    card, target = puzzle.solutions[0]["card"], puzzle.solutions[0]["target"]
    page.goto("/puzzles/daily/")
    page.get_by_label("Memory mode").check()
    page.locator("#watch-button").click()
    page.get_by_role("button", name="Skip", exact=True).click()
    page.locator("#log-button").click()
    expect(page.get_by_text("Hidden until you answer.")).to_be_visible()
    expect(page.locator("#log")).to_be_hidden()
    ask(page, GAME.rules.deck.group_of[card], card, target)
    expect(page.locator("#standing")).to_contain_text("Streak: 1 day")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("Your result is copied")).to_be_visible()
    assert "I solved the daily puzzle" in page.evaluate("navigator.clipboard.readText()")

    page.goto("/puzzles/daily/")
    expect(page.locator("#verdict-title")).to_have_text("You have solved this one")
    expect(page.locator("#standing")).to_contain_text("Streak: 1 day")
    expect(page.locator("#proof li").first).to_be_visible()
    expect(page.locator("#watch-button")).to_be_hidden()
    expect(page.locator("#dock")).to_be_hidden()
