/** In a game by days: what has happened since your last move, shown before you must choose. */

import { isMove } from "../board/positions.js";
import { topSheet } from "../layers/sheets.js";
import { fill } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { inOrder } from "./log.js";
import { byId, dialogById } from "./page.js";
import { byDays, isMyTurn } from "./view.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { View } from "./types.js" */

/** A page that has not been touched for this long may be lying on a shelf. */
const ATTENTION_MS = 60_000;

export class CatchUp {
  #sheet = dialogById("catch-up-sheet");
  /** @type {GameEvent[]} The whole game, as this seat may see it. */
  #events = [];
  /** How many of them had happened when the player last missed one. */
  #missedUpTo = 0;
  #touchedAt = Date.now();
  /** @type {View | null} */
  #view = null;

  constructor() {
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => (this.#touchedAt = Date.now()));
    }
    // A dialog's `close` does not bubble.
    document.addEventListener("close", () => this.#view && this.offer(this.#view), true);
  }

  /** @param {View} view A whole view, none of whose moves the board will act out. */
  restart({ log }) {
    this.#sheet.close();
    byId("catch-up").replaceChildren(); // The device may have passed to another seat.
    this.#events = [...log];
    this.#missedUpTo = log.length;
    this.#view = null;
  }

  /** @param {GameEvent[]} events Those that the board is about to act out. */
  add(events) {
    if (events.length === 0) return;
    this.#events.push(...events);
    this.#view = null;
    const watching = !document.hidden && Date.now() - this.#touchedAt < ATTENTION_MS;
    if (!watching || this.#sheet.open) this.#missedUpTo = this.#events.length;
  }

  /** @param {View} view The newest, which the board has reached. */
  offer(view) {
    this.#view = view;
    if (!byDays(view) || !isMyTurn(view)) return this.#sheet.close();
    const own = this.#events.findLastIndex((event) => isOwnMove(event, view.seat));
    const firstNews = this.#events.findIndex((event, at) => at > own && isMove(event));
    if (firstNews < 0 || firstNews >= this.#missedUpTo) return;
    if (topSheet() && !this.#sheet.open) return; // Until that one closes.
    this.#missedUpTo = 0;
    const title = own < 0 ? gettext("The game so far") : gettext("Since your last move");
    byId("catch-up-title").textContent = title;
    fill(byId("catch-up"), ...inOrder(this.#events.slice(Math.max(own, 0)), view));
    byId("catch-up").firstElementChild?.classList.toggle("is-own", own >= 0);
    if (!this.#sheet.open) this.#sheet.showModal();
  }
}

/**
 * A move that a clock or a bot made for the player is news to them.
 * @param {GameEvent} event
 * @param {number | null} seat
 */
const isOwnMove = (event, seat) =>
  isMove(event) && "seat" in event && event.seat === seat && !("made_by" in event);
