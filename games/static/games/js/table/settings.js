/** The host's sheet of settings. The server draws its form, as it does the one for a new table. */

import { gettext } from "../lib/messages.js";
import { fetchInTime } from "../lib/requests.js";
import { choicesFor, keepInStep } from "../lobby/settings-form.js";
import { byId, dialogById, warn } from "./page.js";

const ADDRESS = "settings/";
const SAVED = 204;

export class SettingsSheet {
  #sheet = dialogById("arrange-sheet");
  #body = byId("arrange-body");
  #busy = false;
  /** @type {Promise<unknown>} */
  #redrawn = Promise.resolve();

  constructor() {
    byId("arrange-button").addEventListener("click", () => this.#fetch(ADDRESS));
    this.#body.addEventListener("submit", async (event) => {
      event.preventDefault();
      await this.#redrawn; // On a slow line, the form for another game may still be on its way.
      const body = new FormData(this.#body.querySelector("form") ?? undefined);
      this.#fetch(ADDRESS, { method: "POST", body });
    });
    this.#body.addEventListener("change", async ({ target }) => {
      if (!(target instanceof HTMLSelectElement) || target.name !== "variant") return;
      if (!target.form || this.#busy) return;
      await (this.#redrawn = this.#fetch(`${ADDRESS}?${choicesFor(target.form, target.value)}`));
      byId("id_variant").focus();
    });
  }

  close() {
    this.#sheet.close();
  }

  /**
   * @param {string} address
   * @param {RequestInit} [request]
   */
  async #fetch(address, request) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      const response = await fetchInTime(address, request);
      if (response.status === SAVED) return this.close();
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const form = page.querySelector("body > form");
      if (!(form instanceof HTMLFormElement)) throw new Error(response.statusText);
      this.#body.replaceChildren(form);
      keepInStep(form);
      if (!this.#sheet.open) this.#sheet.showModal();
      /** @type {HTMLElement | null} */ (form.querySelector("[role=alert]"))?.focus();
    } catch {
      warn(gettext("The settings could not be reached just now. Try again."));
    } finally {
      this.#busy = false;
    }
  }
}
