/** The hand at the bottom of the board, in its groups. */

import { cardElement } from "../cards.js";
import { el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { grouped } from "./groups.js";

/** @import { Rules } from "./types.js" */

export class Hand {
  element = el("div", { class: "hand", role: "group" });
  #none = el("p", { class: "hand__none" }, gettext("No cards"));

  /** Groups keep their elements from move to move, so that controls laid over them last. */
  #groups = /** @type {Map<string, HTMLElement>} */ (new Map());

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    for (const { id } of rules.groups) {
      const fan = el("span", { class: "card-fan" });
      this.#groups.set(id, el("div", { class: "hand__group", "data-group": id }, fan));
    }
    this.element.append(el("div", { class: "hand__rows" }, ...this.#groups.values()), this.#none);
  }

  /** @param {string} id */
  groupElement(id) {
    return /** @type {HTMLElement} */ (this.#groups.get(id));
  }

  /**
   * @param {string[] | null} hand
   * @param {string} label
   */
  draw(hand, label) {
    this.element.hidden = hand === null;
    this.element.setAttribute("aria-label", label);
    const held = grouped(this.rules, hand ?? []);
    for (const [id, element] of this.#groups) {
      const cards = held.find(({ group }) => group.id === id)?.cards ?? [];
      element.hidden = cards.length === 0;
      redraw(element.children[0], cards, () => cards.map((card) => cardElement(card, this.rules)));
    }
    this.#none.hidden = held.length > 0;
    // The stylesheet sizes the cards from these, so that any hand fits.
    this.element.style.setProperty("--groups", String(held.length));
    this.element.style.setProperty("--cards", String(hand?.length ?? 0));
  }
}
