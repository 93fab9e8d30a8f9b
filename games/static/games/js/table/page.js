/** What the parts of the table's page share: its elements, its voice, and saved preferences. */

import { warn } from "../layers/shelf.js";
import { el } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { fetchInTime } from "../lib/requests.js";

/** @import { Child } from "../lib/dom.js" */

export { announce, warn } from "../layers/shelf.js";

/** For a part that could not be fetched, and without which the page is no use. */
export function loadAgain() {
  location.reload();
  return null;
}

export const warnOfMissingPart = () =>
  warn(gettext("Part of the page could not be fetched. Check your connection, and reload the page."));

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * The view that the page came with. It is taken out, since the device may pass to someone else.
 * @returns {import("./types.js").View}
 */
export function takeFirstView() {
  const script = byId("table-view");
  script.remove();
  return JSON.parse(script.textContent ?? "");
}

/**
 * An address or a setting that the server wrote into the page.
 * @param {string} name
 */
export const pageData = (name) => byId("live").dataset[name] ?? "";

/**
 * @param {string} key Names the button across redraws, which keeps the focus on it.
 * @param {EventListener} onclick
 * @param {Record<string, string | boolean | null>} attributes
 * @param {...Child} children
 */
export const button = (key, onclick, attributes, ...children) =>
  el("button", { type: "button", class: "button", "data-key": key, onclick, ...attributes },
    ...children);

/**
 * @param {string} name
 * @param {string} value
 */
export function savePreference(name, value) {
  const body = new URLSearchParams({ [name]: value, csrfmiddlewaretoken: pageData("csrf") });
  const request = { method: "POST", body, headers: { Accept: "application/json" } };
  // The choice already holds for this game, so failing to keep it for the next is no emergency.
  fetchInTime(pageData("preferencesUrl"), request).catch(() => {});
}
