"""The picture on a table's link in chat apps, which show no SVG.

`python -m games.art.invitation` draws it, with the Chromium that the tests use.
"""

import shutil

from playwright.sync_api import sync_playwright

from games.art import DIRECTORY, pack

WIDTH, HEIGHT = 1200, 630
HAND = ("7C", "7H", "JS", "QD", "KH")


def page() -> str:
    cards = "".join(
        f'<svg style="left:330px; top:95px; width:280px; height:392px; background:#fffdf6;'
        f" border-radius:25px; box-shadow:0 2px 10px #0007; transform-origin:50% 150%;"
        f" transform:rotate({(place - 2) * 11}deg);"
        f' color:{"#c4262b" if code[1] in "DH" else "#22292e"}"><use href="#card-{code}"/></svg>'
        for place, code in enumerate(HAND)
    )
    fish = (DIRECTORY / "fish.svg").read_text(encoding="utf-8")
    return (
        "<style>body { margin:0; background:#11574b } body > * { position:absolute }</style>"
        f'<div style="width:0; height:0; overflow:hidden">{pack.sprite(str)}</div>{cards}'
        f'<div style="left:830px; top:220px; width:300px; transform:scaleX(-1) rotate(-12deg)">'
        f"{fish}</div>"
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        tab.set_content(page())
        tab.screenshot(path=DIRECTORY.parent / "previews/invitation.png")
