/** Past moves, newest first, and no more of them than the table's `history` allows. */

import { el, redraw } from "../lib/dom.js";
import { groupOf } from "../board/groups.js";
import { isMove } from "../board/positions.js";
import { illustrated } from "../board/prose.js";
import { gameOver, sentence } from "../board/sentences.js";
import { gettext } from "../lib/messages.js";
import { applyFilter, drawFilter, resetFilter } from "./log-filter.js";
import { afterwards, line } from "./log-line.js";
import { byId } from "./page.js";
import { castOf } from "./view.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { View } from "./types.js" */

/** A reload would bring no more than these from the server, so the page keeps no more. */
const ASKS_KEPT = { full: Infinity, recent: 3, last: 1 };

let moves = 0;
/** @type {Map<Element, string>} Lists elsewhere on the page, each with the group whose asks it repeats. */
const copies = new Map();

/** How many moves the player has been shown, which may be fewer than have been made. */
export const movesShown = () => moves;

/** The group that was last asked for. */
export const lastAsked = () => byId("log").querySelector('[data-event="asked"]')?.getAttribute("data-group");

/** @param {View} view A whole view. */
export function restartLog(view) {
  byId("log").replaceChildren();
  moves = view.history === "full" ? 0 : view.moves - view.log.filter(isMove).length;
  for (const event of view.log) record(event, view);
  resetFilter(view);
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
  record(event, view);
  tidy(view);
}

/**
 * The entries for some events in whole sentences, the oldest first.
 * @param {GameEvent[]} events
 * @param {View} view
 */
export function inOrder(events, view) {
  const log = el("ol");
  for (const event of events) write(log, event, view);
  return [...log.children].reverse();
}

/**
 * Keeps a list filled with one group's asks, or with null empties it.
 * @param {Element} list
 * @param {string | null} group
 */
export function repeatAsks(list, group) {
  if (group) copies.set(list, group);
  else copies.delete(list);
  copy(list, group);
}

/** @type {(list: Element, group: string | null) => void} */
function copy(list, group) {
  const asks = [...byId("log").querySelectorAll(`[data-event="asked"][data-group="${group}"]`)];
  redraw(list, [group, asks.map((ask) => ask.textContent)], () =>
    group && asks.length === 0 ? [el("li", {}, gettext("No asks yet."))] : asks.map((ask) => ask.cloneNode(true)));
  for (const ask of list.children) ask.removeAttribute("hidden");
}

/** @type {(log: Element, event: GameEvent, view: View) => void} */
function write(log, event, view) {
  if (event.type === "ended") return;
  const words = illustrated((cast) => sentence(event, cast), castOf(view));
  const latest = log.querySelector(".log__words");
  if (latest && !isMove(event)) {
    latest.append(" ", el(event.type === "booked" ? "b" : "span", {}, ...words));
  } else {
    const hit = event.type === "asked" && event.cards.length > 0;
    const said = el("span", { class: "log__words" }, ...words);
    log.prepend(el("li", { "data-event": event.type, "data-hit": hit }, said));
  }
}

/**
 * The eye gets one numbered line a move. Its sentence stays, for screen readers and as a tooltip.
 * @type {(event: GameEvent, view: View) => void}
 */
function record(event, view) {
  write(byId("log"), event, view);
  const [entry, cast] = [byId("log").querySelector("li"), castOf(view)];
  if (!entry || event.type === "ended") return;
  if (event.type === "asked" || event.type === "claimed" || event.type === "passed") {
    moves += 1;
    entry.prepend(el("span", { class: "log__number", "data-text": moves }), line(event, cast));
    entry.dataset.seats = ("target" in event ? [event.seat, event.target] : [event.seat]).join(" ");
    if (event.type !== "passed") {
      entry.dataset.group = groupOf(view.rules, event.type === "asked" ? event.wanted : event.group).id;
    }
  } else if (event.type !== "dealt") {
    entry.querySelector(".log__line")?.append(afterwards(event, cast));
  }
  entry.title = `${entry.title} ${sentence(event, cast)}`.trim();
}

/** @param {View} view */
function tidy(view) {
  const oldest = byId("log").querySelectorAll('[data-event="asked"]')[ASKS_KEPT[view.history] - 1];
  while (oldest?.nextElementSibling) oldest.nextElementSibling.remove();
  drawFilter(view);
  applyFilter();
  for (const [list, group] of copies) copy(list, group);
}
