/** Past moves in words, newest first, and no more of them than the table's `history` allows. */

import { el } from "../lib/dom.js";
import { isMove } from "../board/positions.js";
import { illustrated } from "../board/prose.js";
import { gameOver, sentence } from "../board/sentences.js";
import { byId } from "./page.js";
import { castOf } from "./view.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { View } from "./types.js" */

/** A reload would bring no more than these from the server, so the page keeps no more. */
const ASKS_KEPT = { full: Infinity, recent: 3, last: 1 };

/** @param {View} view A whole view. */
export function restartLog(view) {
  byId("log").replaceChildren();
  for (const event of view.log) write(byId("log"), event, view);
  tidy(view);
  logResult(view);
}

/**
 * The last entry, however the game ended. It is rewritten if the game is voided.
 * @param {View} view
 */
export function logResult(view) {
  if (!view.result) return;
  const log = byId("log");
  log.querySelector('[data-event="ended"]')?.remove();
  log.prepend(el("li", { "data-event": "ended" }, gameOver(castOf(view))));
  tidy(view);
}

/**
 * @param {GameEvent} event
 * @param {View} view
 */
export function addToLog(event, view) {
  write(byId("log"), event, view);
  tidy(view);
}

/**
 * The entries for some events, the oldest first.
 * @param {GameEvent[]} events
 * @param {View} view
 */
export function inOrder(events, view) {
  const log = el("ol");
  for (const event of events) write(log, event, view);
  return [...log.children].reverse();
}

/**
 * @param {Element} log
 * @param {GameEvent} event
 * @param {View} view
 */
function write(log, event, view) {
  if (event.type === "ended") return;
  const words = illustrated((cast) => sentence(event, cast), castOf(view));
  if (log.firstElementChild && !isMove(event)) {
    log.firstElementChild.append(" ", el(event.type === "booked" ? "b" : "span", {}, ...words));
  } else {
    const hit = event.type === "asked" && event.cards.length > 0;
    log.prepend(el("li", { "data-event": event.type, "data-hit": hit }, ...words));
  }
}

/** @param {View} view */
function tidy({ history }) {
  const log = byId("log");
  const oldest = log.querySelectorAll('[data-event="asked"]')[ASKS_KEPT[history] - 1];
  while (oldest?.nextElementSibling) oldest.nextElementSibling.remove();
}
