/** A double tap sends a form once. A second table would sit unseen until it was forfeited. */

const PATIENCE_MS = 5000;

/** @type {Map<EventTarget, number>} */
const sentAt = new Map();

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < PATIENCE_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

// The Back button can bring a page back just as it was.
addEventListener("pageshow", () => sentAt.clear());
