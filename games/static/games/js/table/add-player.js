/** The waiting room's sheet for adding a player on this device. */

import { gettext } from "../lib/messages.js";
import { byId, dialogById } from "./page.js";

/** @import { Command, View } from "./types.js" */

/** @param {string} id */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

export class AddPlayer {
  #sheet = dialogById("add-player-sheet");
  #sending = false;

  /** @param {Command} command */
  constructor(command) {
    const form = /** @type {HTMLFormElement} */ (byId("add-player-form"));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (this.#sending) return;
      this.#sending = true;
      const [{ value: name }, { checked }] = ["added-name", "own-device"].map(inputById);
      const added = await command("add-player", { name, own_device: checked });
      this.#sending = false;
      if (!added) return byId("added-name").focus();
      form.reset();
      this.close();
    });
  }

  /** @param {View} view */
  update({ can, players, rated, seat }) {
    const me = players[seat ?? -1];
    const open = can.includes("add-player");
    byId("add-player-button").hidden = !open;
    byId("add-player-rated").hidden = !rated;
    byId("whose-device").hidden = Boolean(me?.own_device);
    byId("own-device-label").textContent =
      gettext("Only the new player. %(name)s plays on another device.", { name: me?.name ?? "" });
    if (!open) this.close();
  }

  close() {
    this.#sheet.close();
  }
}
