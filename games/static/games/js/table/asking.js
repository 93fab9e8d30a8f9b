/** Putting an ask together, a tap at a time: the group, the card if need be, and the player. */

import { groupOf } from "../board/groups.js";

/** @import { Rules } from "../board/types.js" */
/** @import { Legal } from "./types.js" */

/** Nothing is ever chosen for the player, and whichever choice completes the ask sends it. */
export class Asking {
  /** @type {string | null} */
  group = null;
  /** @type {string | null} */
  wanted = null;
  /** @type {number | null} */
  target = null;
  /** @type {Legal["ask"]} */
  offer;

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
  }

  /** The groups that have something to ask for. */
  get groups() {
    const wanted = this.offer?.wanted ?? [];
    const ids = new Set(wanted.map((each) => groupOf(this.rules, each).id));
    return this.rules.groups.filter(({ id }) => ids.has(id));
  }

  /** The finished action, if every choice has been made. */
  get action() {
    if (!this.offer || this.wanted === null || this.target === null) return null;
    return { type: "ask", target: this.target, [this.offer.by]: this.wanted };
  }

  /**
   * Takes what the server now offers, and keeps the choices that still fit it.
   * @param {Legal["ask"]} offer
   */
  allow(offer) {
    this.offer = offer;
    if (!this.groups.some(({ id }) => id === this.group)) this.group = null;
    if (!offer?.wanted.some((each) => each === this.wanted)) this.wanted = null;
    if (!offer?.targets.some((each) => each === this.target)) this.target = null;
  }

  /** @param {string} id Choosing it again takes the choice back. */
  chooseGroup(id) {
    this.group = id === this.group ? null : id;
    this.wanted = this.offer?.by === "rank" ? this.group : null;
  }

  /** @param {number} seat Choosing it again takes the choice back. */
  chooseTarget(seat) {
    this.target = seat === this.target ? null : seat;
  }

  stepBack() {
    if (this.group === null) this.target = null;
    if (this.wanted === null || this.offer?.by === "rank") this.group = null;
    this.wanted = null;
  }

  clear() {
    this.group = this.wanted = this.target = null;
  }
}
