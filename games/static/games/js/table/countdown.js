/** How long a table of the queue's, or a challenge's, still waits for those called to it. */

import { ngettext } from "../lib/messages.js";

/** @import { View } from "./types.js" */

export class Countdown {
  #element;
  /** By this device's clock. */
  #until = /** @type {number | null} */ (null);
  #now = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    setInterval(() => this.#draw(), 500);
  }

  /** @param {View} view */
  update({ appear_by: until, now }) {
    if (now !== this.#now) this.#until = until && until - now + Date.now();
    this.#now = now;
    this.#draw();
  }

  #draw() {
    const seconds = Math.ceil(((this.#until ?? 0) - Date.now()) / 1000);
    this.#element.hidden = seconds <= 0;
    if (seconds <= 0) return;
    this.#element.textContent = ngettext(
      "They have %(count)s second to come.",
      "They have %(count)s seconds to come.",
      seconds,
    );
  }
}
