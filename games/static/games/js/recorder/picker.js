/**
 * One choice from a row. Its controls stay where they are and only their faces change, so the tap
 * guard never takes a quick scorer's tap for one at something unseen.
 */

import { el, redraw } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/** @typedef {{label: string, face: () => Child[], faded?: boolean}} Option */

export class Picker {
  #row;
  #kind;
  #choose;

  /**
   * @param {HTMLElement} row
   * @param {string} kind As in the table's `choice--` classes.
   * @param {(place: number) => void} choose
   */
  constructor(row, kind, choose) {
    this.#row = row;
    this.#kind = kind;
    this.#choose = choose;
  }

  /**
   * @param {Option[]} options
   * @param {number | null} chosen
   */
  show(options, chosen) {
    const row = this.#row;
    row.dataset.count = String(options.length);
    redraw(row, options.length, () => options.map((_, place) =>
      el("label", { class: `choice choice--${this.#kind}` },
        el("input", { type: "radio", name: row.id, onchange: () => this.#choose(place) }),
        el("span", { class: "choice__face", "aria-hidden": "true" }))));
    row.querySelectorAll("input").forEach((input, place) => {
      const { label, face, faded = false } = options[place];
      input.checked = place === chosen;
      input.setAttribute("aria-label", label);
      input.parentElement?.classList.toggle("is-chosen", place === chosen);
      input.parentElement?.classList.toggle("is-faded", faded);
      redraw(/** @type {Element} */ (input.nextElementSibling), options.map((each) => each.label), face);
    });
  }
}
