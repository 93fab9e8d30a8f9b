"""Raising banners at will, and finding what is really on top."""

from datetime import timedelta

import orjson
from django.utils import timezone, translation

from accounts.models import Decision
from games.friends import challenges
from games.matchmaking import tickets
from games.models import Challenge
from games.online import banners
from tests.clubs.helpers import make_club, make_night, seat
from tests.factories import make_users

# The page's own socket is the test's: `hear(banners)` is a message from it.
LAYERS = """
window.WebSocket = new Proxy(WebSocket, {
  construct: (Real, [url]) =>
    url.includes("/ws/me/") ? (window.own = { send() {}, close() {} }) : new Real(url),
});
window.hear = (banners) =>
  own.onmessage({ data: JSON.stringify({ type: "calls", calls: banners, now: Date.now() }) });
window.drawn = async () => {
  for (let count = 0; count < 2; count += 1) await new Promise(requestAnimationFrame);
  await new Promise((done) => setTimeout(done)); // The page's work in that frame follows ours.
};
window.load = (name) => import(performance.getEntriesByType("resource")
  .find((entry) => entry.name.includes(`/js/${name}.`)).name);
window.hurry = () => {
  for (const banner of document.querySelectorAll(".is-settling")) {
    banner.classList.remove("is-settling");
  }
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
};

const CONTROLS = "a[href], button, input:not([type=hidden]), select, textarea, summary";
const nameOf = (element) =>
  element?.ariaLabel || element?.textContent.trim().slice(0, 30) || element?.outerHTML.slice(0, 60);
const blocker = (control) => {
  const { x, y, width, height } = control.getClientRects()[0];
  const whole = control.closest("label") ?? control;
  // Rows of cards overlap by design, so only the top of each is its own.
  const depths = control.closest(".hand, .holding") ? [0.2] : [0.15, 0.5, 0.85];
  for (const down of depths) {
    const hit = document.elementFromPoint(x + width / 2, y + height * down);
    if (!whole.contains(hit)) return nameOf(hit) ?? "the edge of the screen";
  }
};
/** The controls that a finger cannot reach. With `scrolling`, even once they are scrolled to. */
window.unreachable = (scrolling) => {
  const sheets = [...document.querySelectorAll("dialog[open]")];
  const within = sheets.find((sheet) => sheet.querySelector("#shelf")) ?? sheets[0] ?? document;
  return [...within.querySelectorAll(CONTROLS)].flatMap((control) => {
    if (!control.checkVisibility({ visibilityProperty: true })) return [];
    if (control.matches(".skip-link, .visually-hidden")) return [];
    if (scrolling && blocker(control)) control.scrollIntoView({ block: "center" });
    const found = blocker(control);
    return found ? `${nameOf(control)} is under ${found}` : [];
  });
};
/** What the shelf or a bubble lies over, of all that a player reads. */
window.covered = () => {
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .map((element) => [element, element.getBoundingClientRect()]).filter(([, box]) => box.height);
  const read = boxes(".seat > :not(.handle), .exchange, .team-score, .hand__group, #dock, .place");
  return boxes("#shelf, .bubble:not(.is-leaving)").flatMap(([top, a]) => read.flatMap(([it, b]) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
      && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5
      ? `${nameOf(top)} is over ${it.className}` : []));
};
"""


def every_banner(language):
    """One of each, from the features that make them, most urgent first, as a socket sends them."""
    names = ["Wilhelmina_Jones", "Bartholomew_Smith", "Cleo", "Dev", "Esme", "Femi", "Gus", "Hana"]
    wil, bart, cleo, dev, esme, femi, gus, hana = users = make_users(*names)
    challenges.make(wil, bart, "russian-fish", rated=True)
    challenges.refuse(challenges.make(bart, cleo, "go-fish").pk, cleo)
    challenges.accept(challenges.make(dev, esme, "happy-families").pk, esme)
    Challenge.objects.filter(state="open").update(until=timezone.now() + timedelta(minutes=5))
    for user in (femi, gus):
        tickets.join(user, "literature")
    tickets.join(hana, "authors")
    Decision.objects.create(user=hana, new_name="Merry Guppy", to_tell=True)
    boss, people = make_club(2)
    seat(boss, make_night(boss, people))
    users += [visit.me.user for visit in people]
    with translation.override(language):
        found = banners.banners_for([user.pk for user in users])
        each = {banner.text: banner.as_json() for theirs in found.values() for banner in theirs}
    # None of them takes the page away from the test.
    fields = [
        banner | {"id": f"banner-{at}", "table": None} for at, banner in enumerate(each.values())
    ]
    return orjson.loads(orjson.dumps(sorted(fields, key=lambda banner: -banner["urgency"])))
