/** A game fills the window, so the shelf's room has to come out of the board. */

import { byId } from "./page.js";

/** css/table-squeeze.css says what each step gives up. */
const STEPS = ["small", "close", "bare"];

export function makeRoomForShelf() {
  const [page, home, play] = [document.documentElement, byId("shelf-home"), byId("play")];
  const [bar, corner] = [home.parentElement, home.parentElement?.firstElementChild];
  function fit() {
    // On a wide screen the shelf lies in the bar, and mostly adds nothing to its height.
    const added = home.offsetHeight && (bar?.clientHeight ?? 0) - (corner?.clientHeight ?? 0);
    page.style.setProperty("--shelf-room", `${added}px`);
    // A wide board is drawn to the scale of the room that is left.
    const gives = added > 0 && !play.querySelector('[data-width="wide"]');
    play.dataset.squeeze = "";
    for (const step of gives ? STEPS : []) {
      if (page.scrollHeight > innerHeight) play.dataset.squeeze += ` ${step}`;
    }
  }
  // Not from within the observer, which would hear of its own change.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const element of [home, play]) observer.observe(element);
}
