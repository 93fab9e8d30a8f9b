/** Putting an ask together, a tap at a time: the group, the card if need be, and the player. */

import { groupOf } from "../board/groups.js";

/** @import { Rules } from "../board/types.js" */
/** @import { Legal } from "./types.js" */

/** No card or player is ever chosen for the player. Whichever choice comes last completes the ask. */
export class Asking {
  /** @type {string | null} */
  group = null;
  /** @type {string | null} */
  wanted = null;
  /** @type {number | null} */
  target = null;
  /** @type {Legal["ask"]} */
  offer;
  /** The group was left open from the last ask, and has not been tapped since. */
  #leftOpen = false;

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

  /** The finished ask, if every choice has been made. */
  get ask() {
    const { wanted, target } = this;
    return wanted === null || target === null ? null : { wanted, target };
  }

  get isBlank() {
    return this.group === null && this.target === null;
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

  /**
   * @param {string} card The last that was asked for, since the next is often of its group.
   * @param {string[]} hand With the whole group in it, every choice there would be a bluff.
   */
  leaveOpen(card, hand) {
    const { id, cards } = groupOf(this.rules, card);
    if (cards.every((each) => hand.includes(each))) return;
    if (this.offer?.by !== "card" || !this.groups.some((group) => group.id === id)) return;
    [this.group, this.#leftOpen] = [id, true];
  }

  /** @param {string} id Choosing it again takes the choice back. */
  chooseGroup(id) {
    this.group = id === this.group && !this.#leftOpen ? null : id;
    this.#leftOpen = false;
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
