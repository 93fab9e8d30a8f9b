/**
 * The shelf: the one place on a page for whatever it has to tell. It takes room of its own, so it
 * covers nothing, and it moves into the sheet on top, since all that is behind a sheet is inert.
 */

import { el } from "../lib/dom.js";
import { topSheet, watchSheets } from "./sheets.js";

const SPEECH_KEPT_MS = 10_000;
const WARNING_MS = 6000;
const MOST_WARNINGS = 2;

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const shelf = part("shelf");
export const bannerPlace = part("banners");
const home = part("shelf-home");
const warnings = part("warnings");

function place() {
  const parent = topSheet() ?? home;
  if (shelf.parentElement === parent) return;
  // The page behind a sheet stays as it was.
  home.style.height = parent === home ? "" : `${home.offsetHeight}px`;
  parent.prepend(shelf);
}

/**
 * Has a screen reader say something.
 * @param {string} text
 */
export function announce(text) {
  place();
  const line = part("announcer").appendChild(el("p", {}, text));
  setTimeout(() => line.remove(), SPEECH_KEPT_MS);
}

/** Takes away what has been announced, which a screen reader could otherwise go back to. */
export function clearAnnouncements() {
  part("announcer").replaceChildren();
}

/**
 * Shows a sentence for a few seconds in which the page is in view.
 * @param {string} text
 */
export function warn(text) {
  place();
  for (const line of [...warnings.children]) if (line.textContent === text) line.remove();
  if (warnings.children.length === MOST_WARNINGS) warnings.firstElementChild?.remove();
  const line = warnings.appendChild(el("p", { class: "shelf__line" }, text));
  const countDown = () => setTimeout(() => line.remove(), WARNING_MS);
  if (document.hidden) document.addEventListener("visibilitychange", countDown, { once: true });
  else countDown();
}

/**
 * Shows a sentence for as long as it is true.
 * @param {string} name
 * @param {string} text Empty, once it is not.
 * @param {{aloud?: boolean}} [options] Not `aloud`, a screen reader does not read each change.
 */
export function note(name, text, { aloud = true } = {}) {
  let line = shelf.querySelector(`[data-note="${name}"]`);
  if (!text) return line?.remove();
  const attributes = { class: "shelf__line", "data-note": name, "aria-live": !aloud && "off" };
  line ??= part("notes").appendChild(el("p", attributes));
  if (line.textContent !== text) line.textContent = text;
}

/** @param {number} height To keep free for something that is on its way, or 0. */
export function holdRoom(height) {
  home.style.minHeight = height ? `${height}px` : "";
}

watchSheets(place);
place();
new ResizeObserver(() => {
  // In the next frame: the page's own observers may already have had their turn in this one.
  requestAnimationFrame(() => {
    const { style } = document.documentElement;
    style.setProperty("--shelf-height", `${shelf.offsetHeight}px`);
  });
}).observe(shelf);
