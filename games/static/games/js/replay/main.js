/** The replay page: its buttons, keys and dialogs, wired to the viewer. */

import { fill } from "../lib/dom.js";
import { gettext, pgettext, withElements } from "../lib/messages.js";
import { inTime } from "../lib/requests.js";
import { addressOf, readViewpoint } from "./place.js";
import { share } from "./share.js";
import { Viewer, part } from "./viewer.js";

/** @import { Game, Tab } from "./types.js" */

const SPEEDS = [1, 2, 4, 0.5];

/** @type {Game} */
const game = JSON.parse(part("replay-data").textContent ?? "");
const viewer = new Viewer(game);

const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (part(id));
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (part(id));
const scrubber = input("replay-scrubber");
const viewpoints = [input("replay-view"), input("known-view")];
const tabs = [...part("replay-tabs").querySelectorAll("button")];

/** @type {Record<string, () => void>} */
const buttons = {
  first: () => viewer.go({ move: 0 }),
  back: () => viewer.stepBack(),
  play: () => viewer.togglePlay(),
  on: () => viewer.stepOn(),
  last: () => viewer.go({ move: viewer.last }),
  speed: () => viewer.setSpeed(SPEEDS[(SPEEDS.indexOf(viewer.speed) + 1) % SPEEDS.length]),
  share: () => share(viewer.place),
  practise,
};
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "on", End: "last" };

function drawControls() {
  const { place, playing, speed, last } = viewer;
  scrubber.value = String(place.move);
  const progress = gettext("Move %(number)s of %(last)s", { number: place.move, last });
  scrubber.setAttribute("aria-valuetext", progress);
  part("replay-count").textContent = `${place.move} / ${last}`;
  const label = playing ? gettext("Pause") : pgettext("playback", "Play");
  part("replay-play").setAttribute("aria-label", label);
  part("replay-play").classList.toggle("is-playing", playing);
  part("replay-speed-value").textContent = `${speed === 0.5 ? "½" : speed}×`;
  // Not `disabled`, which would drop the keyboard's focus at either end of the game.
  const stuck = { first: 0, back: 0, on: last, last };
  for (const [name, move] of Object.entries(stuck)) {
    part(`replay-${name}`).setAttribute("aria-disabled", String(place.move === move));
  }
  const favourite = /** @type {HTMLFormElement} */ (part("replay-favourite"));
  favourite.action = new URL(favourite.action).pathname + new URL(addressOf(place)).search;
  for (const select of viewpoints) select.value = String(place.view);
  for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.value === place.tab));
}

function practise() {
  const { view } = viewer.place;
  const over = game.frames[viewer.place.move].position.turn === null;
  const move = Math.max(0, viewer.place.move - Number(over));
  viewer.go({ move });
  const { turn } = game.frames[move].position;
  input("practice-move").value = String(move);
  input("practice-seat").value = String(
    typeof view === "number" ? view : (game.own_seat ?? turn ?? 0),
  );
  const start = move
    ? gettext("Take any seat and play on against bots, from <b>just after move %(move)s</b>.", { move })
    : gettext("Take any seat and play on against bots, from <b>the deal</b>.");
  fill(part("practice-start"), ...withElements(start, {}));
  dialog("practice-dialog").showModal();
}

/** @param {KeyboardEvent} key */
function onKey(key) {
  const target = /** @type {Element} */ (key.target);
  // A list of seats keeps the up and down arrows only: it still has the focus after a choice.
  const theirs = key.key === " " ? "button, summary, select, dialog" : "input, dialog";
  if (!KEYS[key.key] || key.altKey || key.ctrlKey || key.metaKey || target.closest(theirs)) return;
  key.preventDefault();
  buttons[KEYS[key.key]]();
}

for (const [name, action] of Object.entries(buttons)) {
  part(`replay-${name}`).addEventListener("click", action);
}
for (const select of viewpoints) {
  select.addEventListener("change", () => viewer.go({ view: readViewpoint(game, select.value) }));
}
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    viewer.go({ tab: /** @type {Tab} */ (tab.value) });
    viewer.showTab();
  });
}
scrubber.addEventListener("input", () => viewer.go({ move: scrubber.valueAsNumber }));
document.addEventListener("keydown", onKey);
viewer.addEventListener("change", drawControls);
viewer.start();
if (game.own_seat !== null && !game.recorded) {
  inTime(import("../notebook/review.js")).then(({ reviewNotes }) => reviewNotes(part("replay-notes"), game, viewer));
}
