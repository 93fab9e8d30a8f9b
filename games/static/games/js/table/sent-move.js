/** A move that has been sent and not yet answered. It is either made, or its player is told. */

import { isMove } from "../board/positions.js";
import { showBanners } from "../layers/banners.js";
import { gettext } from "../lib/messages.js";
import { recall, remember } from "../lib/tab-memory.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { Reply, View } from "./types.js" */

/**
 * @typedef {object} Sent
 * @property {{type: string} & Record<string, any>} message
 * @property {number | null} seat
 * @property {number} moves How many had been made before it.
 */

const keyOf = (/** @type {View} */ view) => `fish-move-${view.id}`;

/**
 * The move that an earlier page of this tab was still sending when it was left.
 * @param {View} view
 */
export function moveLeftOver(view) {
  const sent = recall(keyOf(view), /** @type {Sent | null} */ (null));
  return sent?.seat === view.seat ? sent : null;
}

/** @param {Reply} reply To a move that was left over, which no part of this page is waiting for. */
export function tellIfRefused(reply) {
  if (reply.type === "error") tell(reply.detail);
}

export class SentMove {
  /** @type {GameEvent[]} The moves since, as far as the table's history shows them. */
  #since = [];
  #heard;
  #sent;

  /**
   * @param {View} view
   * @param {Sent} sent
   */
  constructor(view, sent) {
    this.#sent = sent;
    this.#heard = sent.moves;
    remember(keyOf(view), sent);
    tell("");
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} events Those that led to it, or its whole log.
   */
  hear(view, events) {
    const fresh = view.moves - this.#heard;
    if (fresh > 0) this.#since.push(...events.filter(isMove).slice(-fresh));
    this.#heard = view.moves;
  }

  /**
   * What a reply means. A move sent again after a lost connection is refused if its first copy
   * arrived. One whose turn has gone is told of here, and has the code `lost`.
   * @param {Reply} reply
   * @param {View} view
   * @returns {Reply}
   */
  outcome(reply, view) {
    remember(keyOf(view), null);
    if (reply.type === "ok") return reply;
    if (this.#since.some((move) => this.#is(move))) return { type: "ok", seq: view.seq };
    const detail = this.#whyLost(view);
    if (!detail && reply.code === "paused") {
      return { ...reply, detail: gettext("The game was paused just before your move, so it was not made.") };
    }
    if (!detail) return reply;
    tell(detail);
    return { type: "error", code: "lost", detail };
  }

  /** @param {GameEvent} move */
  #is(move) {
    const { seat, message: { action } } = this.#sent;
    if (!("seat" in move) || move.seat !== seat || "made_by" in move) return false;
    if (move.type === "claimed") {
      return Object.entries(move.named).every(([card, holder]) => action.holders?.[card] === holder);
    }
    if (move.type === "passed") return action.type === "pass" && move.target === action.target;
    return move.type === "asked" && move.target === action.target && move.wanted === (action.card ?? action.rank);
  }

  /** @param {View} view */
  #whyLost(view) {
    if (this.#since.length < view.moves - this.#sent.moves) {
      return gettext("The game went on while you were cut off. Your move may not have been made.");
    }
    const own = this.#since.find((move) => "seat" in move && move.seat === this.#sent.seat);
    if (own && "made_by" in own) {
      return gettext("Your move did not arrive in time, so a move was made for you.");
    }
    if (view.result) return gettext("The game ended before your move arrived.");
    return own ? gettext("Your move was not made: you had already moved on another page.") : "";
  }
}

/** @param {string} text It stays until it is dismissed, or the next move is sent. */
function tell(text) {
  const actions = [{ label: gettext("Got it"), act: () => tell("") }];
  showBanners("move", text ? [{ id: "lost-move", kind: "game", text, actions, brief: true }] : []);
}
