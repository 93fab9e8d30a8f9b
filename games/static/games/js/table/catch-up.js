/** What you missed, in a game by days or by skipping to your turn, shown before you must choose. */

import { isMove, lastMoves } from "../board/positions.js";
import { topSheet } from "../layers/sheets.js";
import { fill } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/messages.js";
import { inOrder } from "./log.js";
import { byId, dialogById } from "./page.js";
import { summary } from "./skipping.js";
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
  /** @type {View | null} What was on show when a skip began that has yet to be summed up. */
  #skippedFrom = null;
  /** By the newest view. The board may still reach one from before the skip. */
  #skipping = false;
  /** The page opened during a skip, so it has no position from before it to compare with. */
  #cameLate = false;

  constructor() {
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => (this.#touchedAt = Date.now()));
    }
    // A dialog's `close` does not bubble.
    document.addEventListener("close", () => this.#view && this.offer(this.#view), true);
  }

  /** @param {View} view A whole view, none of whose moves the board will act out. */
  restart(view) {
    this.#sheet.close();
    // The device may have passed to another seat.
    for (const id of ["catch-up", "catch-up-summary"]) byId(id).replaceChildren();
    if (view.seat !== this.#skippedFrom?.seat) this.#skippedFrom = null;
    this.#skipping = view.skipping;
    this.#cameLate = view.skipping && !this.#skippedFrom;
    this.#events = [...view.log];
    this.#missedUpTo = view.log.length;
    this.#view = null;
  }

  /**
   * @param {GameEvent[]} events Those that the board is about to act out.
   * @param {View} view
   * @param {View} shown The last that it acted out whole.
   */
  add(events, view, shown) {
    this.#skipping = view.skipping;
    if (view.skipping && !this.#cameLate) this.#skippedFrom ??= shown;
    if (events.length === 0) return;
    this.#events.push(...events);
    this.#view = null;
    const watching = !document.hidden && Date.now() - this.#touchedAt < ATTENTION_MS;
    if (!watching || this.#sheet.open) this.#missedUpTo = this.#events.length;
  }

  /** @param {View} view The newest, which the board has reached. */
  offer(view) {
    this.#view = view;
    if (!isMyTurn(view)) {
      if (!this.#skipping) this.#forgetSkip(); // It was cut short, as by a pause.
      return this.#sheet.close();
    }
    if (topSheet() && !this.#sheet.open) return; // Until that one closes.
    const before = this.#skippedFrom;
    const skipped = before ? view.moves - before.moves : 0;
    const cameLate = this.#cameLate;
    this.#forgetSkip();
    const own = this.#events.findLastIndex((event) => isOwnMove(event, view.seat));
    const firstNews = this.#events.findIndex((event, at) => at > own && isMove(event));
    if (firstNews >= 0 && (cameLate || (byDays(view) && firstNews < this.#missedUpTo))) {
      const title = own < 0 ? gettext("The game so far") : gettext("Since your last move");
      this.#show(title, this.#events.slice(Math.max(own, 0)), view, before);
      byId("catch-up").firstElementChild?.classList.toggle("is-own", own >= 0);
    } else if (skipped > 1) {
      // The board itself shows the last move.
      const title = ngettext("You skipped %(count)s move", "You skipped %(count)s moves", skipped);
      this.#show(title, lastMoves(this.#events, skipped), view, before);
    }
  }

  #forgetSkip() {
    this.#skippedFrom = null;
    this.#cameLate = false;
  }

  /**
   * @param {string} title
   * @param {GameEvent[]} events
   * @param {View} view
   * @param {View | null} skippedFrom
   */
  #show(title, events, view, skippedFrom) {
    // It goes no further back than the log, which obeys the table's `history`.
    const { length } = byId("log").querySelectorAll('[data-event="asked"]');
    const oldest = events.filter(({ type }) => type === "asked").at(-length);
    this.#missedUpTo = 0;
    byId("catch-up-title").textContent = title;
    fill(byId("catch-up-summary"), ...(skippedFrom ? summary(skippedFrom, view) : []));
    fill(byId("catch-up"), ...inOrder(events.slice(oldest ? events.indexOf(oldest) : 0), view));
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
