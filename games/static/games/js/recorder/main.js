/**
 * The recorder: a score sheet for a game with real cards, kept on the device until it is saved.
 * The address says what is open: "#GAME", "#GAME/end" or "#GAME/players", and else a new game.
 */

import { teamScores } from "../board/centre.js";
import { icon } from "../board/icons.js";
import { announce } from "../layers/shelf.js";
import { confirmed } from "../lib/confirm.js";
import { el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { stayAwake } from "../table/device.js";
import { byId } from "../table/page.js";
import { Checker } from "./checker.js";
import { closeClaim } from "./claim.js";
import { changeEntries, findDraft, isAtRisk, retrace, update } from "./drafts.js";
import { drawEnding, openEnding, saveGame } from "./ending.js";
import { inWords, likelyMover, sheetOf } from "./entries.js";
import { drawEntries, entriesIn, remedies, scrollToEntry } from "./log.js";
import { Pad } from "./pad.js";
import { castFor } from "./page.js";
import { drawUnsaved, finishSetup, openSetup } from "./setup.js";

/** @import { Mending } from "./log.js" */
/** @import { Draft, Entry } from "./types.js" */

const checker = new Checker(draw);
const pad = new Pad(enter);
let [id, screen] = ["", ""];
/** @type {Mending | null} */
let mending = null;

const isAtEnd = () => screen === "end" && !mending;

function route() {
  [id, screen = "sheet"] = location.hash.slice(1).split("/");
  const draft = findDraft(id);
  const open = draft !== null && screen !== "players";
  document.body.classList.toggle("is-recording", open);
  [byId("setup").hidden, byId("recording").hidden] = [open, !open];
  stayAwake(open);
  if (open) openEnding(draft);
  else openSetup(draft);
  resume();
}

/** Returns to the end of the sheet, from whatever was half done. */
function resume() {
  const draft = findDraft(id);
  mending = null;
  closeClaim();
  if (draft) pad.reset(castFor(draft), { last: draft.entries.at(-1) });
  draw();
  if (draft) scrollToEntry(draft.entries.length - 1);
}

/** @param {Mending} wanted */
function mend(wanted) {
  const draft = findDraft(id);
  if (!draft) return;
  mending = wanted;
  pad.reset(castFor(draft), { old: wanted.remove ? draft.entries[wanted.at] : undefined });
  draw();
  scrollToEntry(wanted.at);
  byId("mending-title").focus();
}

function stopMending() {
  resume();
  byId(isAtEnd() ? "to-place" : "prompt").focus();
}

/** @param {Entry} [entry] Without one, the entry that is being corrected is deleted. */
function enter(entry) {
  update(id, (draft) => {
    const { at, remove } = mending ?? { at: draft.entries.length, remove: 0 };
    changeEntries(draft, { at, remove, put: entry ? [entry] : [] });
    // Play has gone on since the hands were shown.
    if (!mending && entry?.type === "ask" && entry.hit) delete draft.held[entry.card];
    announce(entry ? inWords(entry, castFor(draft)) : gettext("Entry %(number)s is deleted.", { number: at + 1 }));
  });
  if (mending) stopMending();
  else resume();
}

/** @param {"undo" | "redo"} way */
function step(way) {
  if (!findDraft(id)?.[way].length) return;
  update(id, (draft) => retrace(draft, way));
  announce(way === "undo" ? gettext("Undone.") : gettext("Redone."));
  resume();
}

async function finish() {
  const question = {
    title: gettext("Has play stopped?"),
    text: gettext("The next screen shows where the cards must be, which the players should not see while they play."),
    yes: gettext("Finish"),
  };
  if (checker.checked?.finished || (await confirmed(question))) location.hash = `${id}/end`;
}

function draw() {
  const draft = screen === "players" ? null : findDraft(id);
  checker.watch(draft && sheetOf(draft, screen === "end"));
  if (!draft) return drawUnsaved();
  const [cast, atEnd] = [castFor(draft), isAtEnd()];
  byId("recording").dataset.screen = mending ? "mending" : atEnd ? "end" : "sheet";
  byId("game-title").textContent = cast.rules.title;
  byId("players-link").setAttribute("href", `#${id}/players`);
  byId("back-link").setAttribute("href", screen === "end" ? `#${id}` : "#");
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    byId(`${way}-button`).setAttribute("aria-disabled", String(draft[way].length === 0));
  }
  drawNews(draft);
  drawEntries(draft.entries, cast, entriesIn(checker.refused), mending, mend);
  if (atEnd) return drawEnding(draft, checker.earlier, draw);
  const before = draft.entries.slice(0, mending?.at);
  pad.show({ cast, before, likely: mover(likelyMover(before, draft.options)) });
  if (!mending) return;
  const number = mending.at + 1;
  byId("mending-title").textContent = mending.remove
    ? gettext("Correcting entry %(number)s", { number })
    : gettext("The missed move will be entry %(number)s", { number });
  byId("delete-button").hidden = byId("insert-button").hidden = !mending.remove;
}

/** @param {number | null} guess The server knows better, as when a player has run out of cards. */
function mover(guess) {
  const possible = mending ? undefined : checker.checked?.on_turn;
  if (!possible || guess === null || possible.includes(guess)) return guess;
  return possible.length === 1 ? possible[0] : null;
}

/** @param {Draft} draft */
function drawNews(draft) {
  const { refused, badName, checked, earlier, unreachable, isUpToDate } = checker;
  const waiting = unreachable && !isUpToDate;
  const settled = refused ? gettext("Needs a correction") : gettext("Checked");
  byId("status").textContent = isUpToDate || refused ? settled : gettext("Not checked yet");
  const canReload = Boolean(navigator.serviceWorker?.controller);
  redraw(byId("signal"), [waiting, canReload], () => [
    waiting && gettext("No signal. Keep recording: the entries will be checked later."),
    waiting && !canReload && ` ${gettext("This page cannot be opened again until then.")}`,
  ]);
  const over = Boolean(checked?.finished) && screen === "sheet";
  const gap = refused?.at_end ? draft.entries.length : 0;
  redraw(byId("problem"), [refused, badName, over, gap, id], () => [
    refused && el("div", { class: "notice notice--error" },
      el("p", {}, refused.detail), el("div", { class: "cluster" }, ...remedies(refused, gap, mend))),
    badName && el("p", { class: "notice notice--warning" },
      badName.detail, " ", el("a", { href: `#${id}/players` }, gettext("Players and rules"))),
    over && el("div", { class: "notice notice--success cluster cluster--spread" }, el("p", {}, gettext("The game is over.")),
      el("a", { class: "button button--primary", href: `#${id}/end` }, gettext("Finish and save"))),
  ]);
  // A score from before the last claim would be wrong.
  const score = earlier?.books.length === draft.entries.filter(({ type }) => type === "claim").length ? earlier : null;
  redraw(byId("scores"), [score?.books, score?.scores], () => (score ? teamScores(score, castFor(draft)) : []));
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  "undo-button": () => step("undo"),
  "redo-button": () => step("redo"),
  "finish-button": finish,
  "cancel-button": stopMending,
  "delete-button": () => mending && enter(),
  "insert-button": () => mending && mend({ at: mending.at, remove: 0 }),
  "save-button": () => {
    const draft = findDraft(id);
    if (draft) saveGame(draft);
  },
};
for (const [name, action] of Object.entries(BUTTONS)) byId(name).addEventListener("click", action);
byId("back-link").append(icon("back"));
byId("players-link").append(icon("more"));
byId("setup-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const begun = finishSetup();
  if (begun && screen === "players") location.replace(`#${begun}`);
  else if (begun) location.hash = begun;
});

addEventListener("hashchange", () => {
  // The link that skips to the page has no game in it.
  if (location.hash === "#main" && findDraft(id)) return history.replaceState(null, "", `#${id}/${screen}`);
  route();
  byId(byId("setup").hidden ? "game-title" : "setup-title").focus();
});
// Another tab's change may have renumbered the entries, or saved the game.
addEventListener("storage", ({ key }) => {
  if (byId("recording").hidden) draw();
  else if (!key || key.endsWith(`:${id}`)) (findDraft(id) ? resume : route)();
});
addEventListener("pageshow", ({ persisted }) => persisted && route());
addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
route();
