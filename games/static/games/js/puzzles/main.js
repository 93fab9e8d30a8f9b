/** A puzzle's page: plays the stretch on the table's board, then takes a move as the answer. */

import { Board } from "../board/board.js";
import { icon } from "../board/icons.js";
import { motionWanted } from "../board/motion.js";
import { sentence } from "../board/sentences.js";
import { fetchAnswer } from "../knowledge/requests.js";
import { gettext } from "../lib/messages.js";
import { fetchInTime } from "../lib/requests.js";
import { ClaimSheet } from "../table/claim.js";
import { Dock } from "../table/dock.js";
import { setUpKeys } from "../table/keys.js";
import { addToLog, restartLog } from "../table/log.js";
import { announce, byId, dialogById, pageData } from "../table/page.js";
import { showTab } from "../table/panel.js";
import { makeRoomForShelf } from "../table/squeeze.js";
import { castOf, positionOf } from "../table/view.js";
import { showVerdict } from "./verdict.js";

/** @import { IconName } from "../board/icons.js" */
/** @import { GameEvent } from "../board/types.js" */
/** @import { SendMove, View } from "../table/types.js" */
/** @import { Frame, Puzzle, Verdict } from "./types.js" */

/** How long a move stays up: after it has been acted out, or in place of that. */
const PAUSE_MS = { animated: 400, still: 2000 };
const MEMORY_KEY = "puzzles-from-memory";

/** @type {Puzzle} */
const puzzle = JSON.parse(byId("puzzle").textContent ?? "");
/** @type {Verdict | null} The day's puzzle has one, once it has been answered. */
const answered = JSON.parse(byId("answered").textContent ?? "");
/** @type {View} The table's parts also ask about things that a puzzle does not have. */
const view = {
  ...puzzle.view,
  ...{ seq: 0, can: [], result: null, device_seats: [] },
  history: "full",
  present: [...puzzle.view.players.keys()],
};
const [opening, ...stretch] = puzzle.stretch;
const memory = /** @type {HTMLInputElement} */ (byId("memory"));
const board = new Board(byId("board"), { ...castOf(view), viewpoint: view.seat, onEvent });
let watching = false;

/** @type {SendMove} */
async function sendMove(action) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": pageData("csrf") };
  const address = `${pageData("answerUrl")}?language=${document.documentElement.lang}`;
  try {
    // If this is refused, the answer is still marked, though nobody keeps the result.
    const guestUrl = pageData("guestUrl");
    const body = new URLSearchParams({ csrfmiddlewaretoken: pageData("csrf") });
    if (guestUrl) await fetchInTime(guestUrl, { method: "POST", body }).catch(() => {});
    finish(await fetchAnswer(address, { method: "POST", headers, body: JSON.stringify({ action }) }));
    return { type: "ok", seq: 1 };
  } catch (error) {
    return { type: "error", code: "failed", detail: /** @type {Error} */ (error).message };
  }
}

const dock = new Dock(board, view, sendMove);
const claimSheet = new ClaimSheet(view, async () => false, sendMove);

/**
 * A frame as a view in which the solver can do nothing.
 * @param {Frame} frame
 * @returns {View}
 */
const idle = ({ after }) => ({ ...view, ...after, legal: {} });

/** @param {GameEvent} event */
function onEvent(event) {
  addToLog(event, view);
  announce(sentence(event, castOf(view)));
}

/** @param {View} at */
function jumpTo(at) {
  board.show(positionOf(at), at.log);
  restartLog(at);
  dock.update(at, true);
}

async function watch() {
  watching = true;
  byId("opening").hidden = true;
  byId("skip-button").hidden = byId("dock").hidden = false;
  dock.focus();
  for (const frame of stretch) {
    await board.play(frame.events, positionOf(idle(frame)));
    if (watching) dock.update(idle(frame), true);
    await new Promise((done) => setTimeout(done, motionWanted() ? PAUSE_MS.animated : PAUSE_MS.still));
    if (!watching) return;
  }
  ask();
}

function ask() {
  watching = false;
  byId("opening").hidden = byId("skip-button").hidden = true;
  byId("live").classList.toggle("is-from-memory", memory.checked && stretch.length > 0);
  jumpTo(view);
  announce(gettext("Your turn."));
  if (byId("live").dataset.touched) dock.focus();
}

/** @param {Verdict} verdict */
async function finish(verdict) {
  const { played } = verdict;
  // A reload now brings this puzzle back, and not the next one of the run.
  history.replaceState(null, "", pageData("ownUrl") + pageData("query"));
  claimSheet.dialog.close();
  byId("live").classList.remove("is-from-memory");
  showTab(null);
  dock.update({ ...view, legal: {} }, true);
  if (played) await board.play(played.events, positionOf(idle(played)));
  // The dock draws itself once more when it hears the reply, and must be hidden after that.
  setTimeout(() => showVerdict(verdict, puzzle));
}

/** @param {(storage: Storage) => unknown} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // A browser may refuse storage. The choice then holds for this puzzle alone.
  }
}

function chooseMemory() {
  byId("read-button").hidden = memory.checked;
  withStorage((storage) => storage.setItem(MEMORY_KEY, memory.checked ? "yes" : ""));
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  "watch-button": watch,
  "skip-button": ask,
  "read-button": () => (ask(), showTab("log")),
  "claim-button": () => claimSheet.open(),
  "rules-button": () => dialogById("rules-sheet").showModal(),
  "why-button": () => dialogById("verdict-sheet").showModal(),
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
for (const holder of document.querySelectorAll("[data-icon]")) {
  holder.prepend(icon(/** @type {IconName} */ (holder.getAttribute("data-icon"))));
}
memory.addEventListener("change", chooseMemory);
setUpKeys();
makeRoomForShelf();

if (answered) {
  jumpTo({ ...view, legal: {} });
  showVerdict(answered, puzzle, true);
} else if (stretch.length === 0) {
  ask();
} else {
  const toCome = stretch.flatMap(({ events }) => events).length;
  jumpTo({ ...idle(opening), log: view.log.slice(0, -toCome) });
  byId("dock").hidden = true;
  byId("opening").hidden = false;
  withStorage((storage) => (memory.checked = !pageData("lesson") && !!storage.getItem(MEMORY_KEY)));
  byId("read-button").hidden = memory.checked;
}
