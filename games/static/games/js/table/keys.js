/** Arrow keys, Home and End move along the hand, the choices or the tabs. */

import { byId } from "./page.js";

/** @type {Record<string, (at: number, count: number) => number>} */
const MOVES = {
  ArrowRight: (at) => at + 1,
  ArrowDown: (at) => at + 1,
  ArrowLeft: (at, count) => at + count - 1,
  ArrowUp: (at, count) => at + count - 1,
  Home: () => 0,
  End: (_, count) => count - 1,
};

export function setUpKeys() {
  // The focus is moved about only for someone who has begun to use the page.
  const touch = () => (byId("live").dataset.touched = "yes");
  for (const type of ["keydown", "click"]) addEventListener(type, touch, { capture: true });
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!(target instanceof HTMLButtonElement) || !(key in MOVES)) return;
    const row = target.closest(".hand, .choices, .side__tabs");
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    const buttons = [...row.querySelectorAll("button")].filter((b) => b.offsetWidth && !b.disabled);
    buttons[MOVES[key](buttons.indexOf(target), buttons.length) % buttons.length].focus();
    event.preventDefault();
  });
}
