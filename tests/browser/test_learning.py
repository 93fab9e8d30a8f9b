from playwright.sync_api import expect

from games import engine
from games.models import Puzzle
from games.puzzles import course
from games.review.themes import THEMES
from tests.browser.playing import Player, forgetfully, play
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll


class Solver(Player):
    """At a puzzle's table, which has no socket."""

    def wait_until_live(self):
        expect(self.page.locator("#watch-button:visible, #dock.is-acting")).to_be_visible()

    def answer(self, solution, rules):
        if self.button("Read instead").is_visible():
            self.press(self.button("Read instead"))
        self.make(engine.action_from_json(solution), rules)
        expect(self.page.locator("#verdict-title")).to_have_text("That’s right!")


def follow(page, name, within="main"):
    with page.expect_navigation():
        page.locator(within).get_by_role("link", name=name).first.click()


def take(page, lesson):
    follow(page, "Start the lesson")
    for number, step in enumerate(lesson.steps.values(), 1):
        game, puzzle = step.make()
        expect(page.locator(".live-bar__status")).to_contain_text(f"Step {number} of")
        Solver(page).answer(puzzle["solutions"][0], game.rules)
        is_last = number == len(lesson.steps)
        follow(page, "Finish the lesson" if is_last else "Next step", "#verdict-sheet")
    expect(page.get_by_text("You have finished this lesson")).to_be_visible()


def test_a_newcomer_takes_lessons_plays_reads_the_review_and_drills_their_own_lapse(new_page):
    page = new_page(phone=True)
    page.goto("/rules/go-fish/")
    follow(page, "Take the lessons")
    follow(page, "Your first ask")
    take(page, course.LESSONS["first-ask"])
    follow(page, "Next lesson")
    take(page, course.LESSONS["listen"])
    assert_accessible(page)

    page.get_by_role("button", name="Play Go Fish").click()
    player = Player(page)
    player.open_settings()
    player.sheet.get_by_label("Instant").check()
    page.keyboard.press("Escape")

    table = play({0: player}, choose=forgetfully(player))
    expect(page.locator("#result-brief .work-on")).to_contain_text("One thing to work on")
    follow(page, "Open the review", "#result-review")
    review = page.request.get(f"/api/v1/games/{table.id}/review/").json()
    theme = review["players"][0]["work_on"]["theme"]
    expect(page.locator(".work-on b").first).to_have_text(THEMES[theme].title)
    expect(page.locator(".moment__better").first).not_to_contain_text("lowered")

    follow(page, "Do drills")
    posed = page.locator("#puzzle").evaluate("(data) => JSON.parse(data.textContent)")
    assert (posed["theme"], posed["view"]["variant"]) == (theme, "go-fish")
    Solver(page).answer(Puzzle.objects.get(pk=posed["id"]).solutions[0], table.rules)
    follow(page, "Next puzzle", "#verdict-sheet")
    assert page.url.endswith(f"variant=go-fish&theme={theme}")

    page.goto("/learn/")
    expect(page.locator("#quartets")).to_contain_text("2 of 6 done")
    expect(page.locator("#lapse")).to_contain_text("most lapses in Go Fish")
    assert_accessible(page)
    assert_no_sideways_scroll(page)
