/** The button that offers a rematch, joins it, or follows it. */

import { gettext } from "../lib/messages.js";
import { announce } from "./page.js";

/** @import { Command, View } from "./types.js" */

export class Rematch {
  #buttons = [...document.querySelectorAll("[data-rematch]")];
  #view;
  #wanted = false;

  /**
   * @param {View} view
   * @param {Command} command
   */
  constructor(view, command) {
    this.#view = view;
    for (const button of this.#buttons) {
      button.addEventListener("click", async () => {
        const offer = this.#view.rematch_offer;
        this.#wanted = offer === "watch" || (await command("rematch"));
        this.#follow();
      });
    }
  }

  /** @param {View} view */
  update(view) {
    const before = this.#view;
    this.#view = view;
    const offer = view.rematch_offer;
    for (const button of this.#buttons) {
      button.toggleAttribute("hidden", !offer && !view.can.includes("rematch"));
      button.textContent = label(offer);
    }
    if (offer === "join" && before.rematch_offer !== offer) {
      announce(gettext("A rematch is waiting."));
    }
    // Being here counts as being at the rematch, so this page must not miss its start.
    if (before.rematch_offer !== "playing" && offer === "playing") this.#wanted = true;
    this.#follow();
  }

  #follow() {
    if (!this.#wanted || !this.#view.rematch) return;
    this.#wanted = false;
    location.assign(`../${this.#view.rematch}/`);
  }
}

/** @param {View["rematch_offer"]} offer */
function label(offer) {
  if (offer === null) return gettext("Rematch");
  if (offer === "join") return gettext("Join the rematch");
  return offer === "watch" ? gettext("Watch the rematch") : gettext("Go to the rematch");
}
