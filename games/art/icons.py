"""The icons for a home screen. `python -m games.art.icons` draws them, with the tests' Chromium."""

import shutil

from playwright.sync_api import sync_playwright

from games.art import DIRECTORY

# Pixels, then the fish's width and the corners' radius in per cent. iOS and Android cut their own
# shapes, and Android may keep only a circle of four fifths.
ICONS = {
    "apple-touch": (180, 78, 0),
    "icon-192": (192, 80, 22),
    "icon-512": (512, 80, 22),
    "maskable-512": (512, 66, 0),
}


def page(width: int, radius: int) -> str:
    fish = (DIRECTORY / "fish.svg").read_text(encoding="utf-8")
    return (
        f"<style>body {{ margin:0 }} svg {{ width:{width}vw }}</style>"
        '<div style="display:grid; place-items:center; height:100vh; background:#11574b;'
        f' border-radius:{radius}%">{fish}</div>'
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, (size, width, radius) in ICONS.items():
            tab = browser.new_page(viewport={"width": size, "height": size})
            tab.set_content(page(width, radius))
            tab.screenshot(path=DIRECTORY.parent / f"icons/{name}.png", omit_background=True)
