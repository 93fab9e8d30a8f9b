/**
 * The ask that a player has prepared for their turn. The server never hears of it: the tab keeps
 * it, for one seat, until it is made, taken back or overtaken.
 */

import { isMove, lastMoves } from "../board/positions.js";
import { note } from "../layers/shelf.js";
import { gettext } from "../lib/messages.js";
import { recall, remember } from "../lib/tab-memory.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { View } from "./types.js" */

/** @typedef {{wanted: string, target: number}} Ask */

/** @type {(view: View, seat: number) => string} */
const keyOf = ({ id }, seat) => `fish-ask-${id}-${seat}`;

export class Prepared {
  /** @type {Ask | null} */
  ask = null;
  /** @type {View | null} The last that the ask was checked against. */
  #view = null;

  /** @param {View} view A whole view, perhaps another seat's or from the far side of a gap. */
  restart(view) {
    if (view.seat !== this.#view?.seat) tell("");
    const none = /** @type {{ask: Ask, moves: number} | null} */ (null);
    const kept = view.seat === null ? none : recall(keyOf(view, view.seat), none);
    [this.#view, this.ask] = [view, kept?.ask ?? null];
    if (!kept) return;
    const since = lastMoves(view.log, view.moves - kept.moves);
    if (since.filter(isMove).length === view.moves - kept.moves) {
      for (const event of since) this.hear(event);
    } else {
      // The table's `history` does not reach back so far, so nothing may say where its card is.
      this.#drop(gettext("Your prepared ask was dropped: the game went on while you were away."));
    }
  }

  /** @param {GameEvent} event */
  hear(event) {
    const wanted = this.ask?.wanted;
    if (isOwnAsk(event, this.#view?.seat)) {
      this.set(null);
    } else if (cardsMovedInPublic(event).some((card) => card === wanted || card[0] === wanted)) {
      this.#drop(gettext("Your prepared ask was dropped: its card has moved."));
    }
  }

  /** @param {View} view */
  update(view) {
    if (!this.#view) return;
    this.#view = view;
    const { ask } = this;
    if (view.result) for (const seat of view.device_seats) remember(keyOf(view, seat), null);
    if (view.result || view.hand.length === 0) {
      this.set(null);
    } else if (ask && view.askable?.wanted.includes(ask.wanted) && view.askable.targets.includes(ask.target)) {
      this.set(ask);
    } else if (ask) {
      this.#drop(gettext("Your prepared ask was dropped: you can no longer make it."));
    }
  }

  /** @param {Ask | null} ask */
  set(ask) {
    const view = this.#view;
    this.ask = ask;
    tell("");
    if (view && view.seat !== null) remember(keyOf(view, view.seat), ask && { ask, moves: view.moves });
  }

  /** @param {string} why It stays, for whoever has looked away, so it names no card. */
  #drop(why) {
    this.set(null);
    tell(why);
  }
}

/** @param {string} text */
const tell = (text) => note("prepared", text);

/**
 * One that a clock or a bot made for the player is not their own.
 * @param {GameEvent} event
 * @param {number | null | undefined} seat
 */
export const isOwnAsk = (event, seat) =>
  event.type === "asked" && event.seat === seat && !("made_by" in event);

/** @param {GameEvent} event */
function cardsMovedInPublic(event) {
  if (event.type === "asked" || event.type === "booked") return event.cards;
  if (event.type === "claimed") return Object.keys(event.actual);
  return (event.type === "drew" && event.lucky && event.cards) || [];
}
