/** Shows an example's frames one at a time. Without this script they read as a list. */

import { gettext } from "../lib/messages.js";

/** @param {HTMLElement} example */
function stepThrough(example) {
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (example.querySelector(selector));
  const frames = [...example.querySelectorAll(".frame")];
  const [back, next] = [part("[data-back]"), part("[data-next]")];
  const last = frames.length - 1;
  let current = 0;

  function draw() {
    frames.forEach((frame, index) => frame.classList.toggle("is-current", index === current));
    const place = { number: current + 1, last: frames.length };
    part("[data-place]").textContent = gettext("Step %(number)s of %(last)s", place);
    // Not `disabled`, which would throw away the keyboard's focus.
    back.setAttribute("aria-disabled", String(current === 0));
    next.textContent = current === last ? gettext("Start again") : gettext("Next");
  }

  /** @param {number} index */
  function go(index) {
    current = Math.min(Math.max(index, 0), last);
    draw();
    part("[data-spoken]").textContent = part(".is-current .frame__words").innerText;
  }

  back.addEventListener("click", () => go(current - 1));
  next.addEventListener("click", () => go(current === last ? 0 : current + 1));
  example.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey) return;
    if (event.key === "ArrowLeft") go(current - 1);
    if (event.key === "ArrowRight") go(current + 1);
  });

  example.classList.add("example--stepping");
  part(".example__controls").hidden = false;
  draw();
}

const example = document.querySelector("[data-example]");
if (example instanceof HTMLElement) stepThrough(example);
