/** The log and the coach: beside the table on a wide screen, and over it on a narrow one. */

import { gettext } from "../lib/messages.js";
import { inTime } from "../lib/requests.js";
import { byId, pageData, warn } from "./page.js";

/** @import { View } from "./types.js" */

export class Panel {
  /** @type {{refresh: (view: View | null) => void, close: () => void} | null} */
  #coach = null;
  /** @type {"log" | "coach" | null} */
  #open = null;
  /** @type {View | null} */
  #view = null;

  constructor() {
    for (const name of /** @type {const} */ (["log", "coach"])) {
      const toggle = () => this.#show(this.#open === name ? null : name);
      byId(`${name}-button`).addEventListener("click", toggle);
    }
    byId("panel-close").addEventListener("click", () => {
      byId(`${this.#open}-button`).focus();
      this.#show(null);
    });
  }

  /**
   * @param {View} view
   * @param {boolean} caughtUp
   */
  update(view, caughtUp) {
    const moved = view.moves !== this.#view?.moves;
    this.#view = view;
    byId("log-button").hidden = false;
    byId("coach-button").hidden = !view.coach;
    if (!view.coach && this.#open === "coach") this.#show(null);
    if (view.coach && location.hash === "#coach") {
      history.replaceState(null, "", location.pathname + location.search);
      this.#show("coach");
    }
    if (caughtUp && moved) this.#coach?.refresh(view);
  }

  /** @param {"log" | "coach" | null} name */
  async #show(name) {
    this.#open = name;
    byId("panel").dataset.open = name ?? "";
    byId("log-button").setAttribute("aria-expanded", String(name === "log"));
    byId("coach-button").setAttribute("aria-checked", String(name === "coach"));
    byId("coach").hidden = name !== "coach";
    this.#coach?.close();
    this.#coach = null;
    if (name !== "coach") return;
    try {
      const { mountCoach } = await inTime(import("../knowledge/coach.js"));
      if (this.#open !== "coach" || this.#coach) return;
      this.#coach = mountCoach(byId("coach"), pageData("table"));
      this.#coach.refresh(this.#view);
    } catch {
      warn(gettext("The coach could not be fetched. Check your connection, and reload the page."));
      this.#show(null);
    }
  }
}
