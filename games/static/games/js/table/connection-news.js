/** What a page says while its table is out of reach. */

import { showBanners } from "../layers/banners.js";
import { note } from "../layers/shelf.js";
import { gettext } from "../lib/messages.js";

/**
 * @param {import("./connection.js").State} state
 * @param {string} reason The server's words, if it turned us away.
 */
export function tellOfConnection(state, reason) {
  const text = reason || gettext("The connection was lost. Trying again…");
  note("connection", state === "reconnecting" ? text : "");
  const actions = [{ label: gettext("Reload"), primary: true, act: () => location.reload() }];
  showBanners("connection", state === "closed" ? [{ id: "closed", kind: "trouble", text, actions }] : []);
}
