/** Your turn: a card and a face, in either order. The card is not said until it is asked for. */

import { gettext } from "../lib/messages.js";
import { warn } from "../table/page.js";
import { playSound } from "../table/sound.js";
import { positionOf } from "../table/view.js";
import { drawTable, taps } from "./scenery.js";
import { showAsk } from "./stage.js";
import { REMINDER_MS, say, utter } from "./voice.js";

/** @import { SendMove, View } from "../table/types.js" */

export class Asking {
  #view;
  #sendMove;
  /** @type {{rank: string | null, wanted: string | null, target: number | null}} */
  #chosen = { rank: null, wanted: null, target: null };
  #sent = false;
  #closed = false;
  #reminder = 0;

  /**
   * @param {View} view
   * @param {SendMove} sendMove
   */
  constructor(view, sendMove) {
    this.#view = view;
    this.#sendMove = sendMove;
    const exact = view.rules.ask === "card";
    taps.rank = (rank) => this.#choose({ rank, wanted: exact ? null : rank });
    taps.suit = (suit) => this.#choose({ wanted: this.#chosen.rank + suit });
    taps.face = (target) => view.legal.ask?.targets.includes(target) && this.#choose({ target });
    playSound("turn");
    this.#prompt();
  }

  /** @param {View} view It is still the same turn. */
  update(view) {
    this.#view = view;
    this.#draw();
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#reminder);
  }

  /** @param {{rank?: string | null, wanted?: string | null, target?: number}} part */
  async #choose(part) {
    if (this.#sent || this.#closed) return;
    playSound("pop");
    const { wanted, target } = Object.assign(this.#chosen, part);
    if (!wanted || target === null) return this.#prompt();
    this.#sent = true;
    clearTimeout(this.#reminder);
    this.#draw();
    const { rules, seq } = this.#view;
    const reply = await this.#sendMove({ type: "ask", target, [rules.ask]: wanted }, seq);
    if (reply.type === "ok") return;
    if (reply.code !== "lost" && reply.code !== "paused") warn(reply.detail);
    if (this.#closed) return;
    this.#sent = false;
    this.#chosen.target = null;
    this.#prompt();
  }

  #prompt() {
    const { rank, wanted, target } = this.#chosen;
    this.#draw();
    if (wanted) say(gettext("Who will you ask? Tap a face."));
    else if (rank || target !== null) say(gettext("Which card will you ask for?"));
    else say(gettext("Your turn! Tap a card."));
    clearTimeout(this.#reminder);
    this.#reminder = setTimeout(utter, REMINDER_MS);
  }

  #draw() {
    const view = this.#view;
    const { rank, wanted, target } = this.#chosen;
    const { targets = [], wanted: open = [] } = view.legal.ask ?? {};
    const ofRank = open.filter((card) => card[0] === rank);
    const suits = rank && !wanted ? ofRank.map((card) => card[1]) : null;
    const next = wanted ? "face" : "card";
    drawTable(view, positionOf(view), this.#sent ? null : { rank, suits, targets, target, next });
    showAsk(view, { seat: view.seat ?? 0, wanted: wanted ?? rank, target });
  }
}
