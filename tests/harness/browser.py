"""Finding Chromium, and what every page is held to."""

import shutil

from axe_playwright_python.sync_playwright import Axe

PASSWORD = "three red herrings"
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
# Those of the rules that axe runs by default whose outcome can depend on a colour.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def chromium_on_path():
    # The shell comes first: it draws no browser around each page, which is much of the cost.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def sign_up(page, username, password=PASSWORD):
    page.goto("/accounts/signup/")
    page.fill("[name=username]", username)
    page.fill("[name=password1]", password)
    page.fill("[name=password2]", password)
    page.press("[name=password2]", "Enter")
    page.wait_for_url(lambda url: "/accounts/signup/" not in url)


def assert_accessible(page, within=None):
    """axe finds nothing serious, in light or in dark. `within` is a selector, for a huge page."""
    was_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    own, other = ("dark", "light") if was_dark else ("light", "dark")
    # The other scheme changes only colours, so only the rules about colour run twice.
    for scheme, only in ((other, {"runOnly": COLOUR_RULES}), (own, {})):
        page.emulate_media(color_scheme=scheme)
        _finish_animations(page)
        # Half a megabyte of script, so a page gets it only once.
        axe = Axe(axe_script="0") if page.evaluate("'axe' in window") else Axe()
        serious = [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in axe.run(
                page, within, {"resultTypes": ["violations"], "reporter": "no-passes", **only}
            ).response["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not serious, f"{page.url} ({scheme}):\n" + "\n".join(serious)


def resize(page, size):
    """Returns once a frame is drawn at that size. Until then, no ResizeObserver has heard of it."""
    page.set_viewport_size(size)
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")


def assert_no_sideways_scroll(page):
    """The page fits a 360 px phone."""
    size = page.viewport_size
    resize(page, PHONE)
    _finish_animations(page)
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size(size)
    assert width <= PHONE["width"], f"{page.url} is {width} px wide"


def _finish_animations(page):
    page.evaluate("""() => document.getAnimations()
        .filter((animation) => animation.effect.getComputedTiming().endTime < Infinity)
        .forEach((animation) => animation.finish())""")
