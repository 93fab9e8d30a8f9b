/**
 * A double tap sends a form once. The server would know the copy, but the browser would have thrown
 * away the first answer, which may hold a notice or a new token.
 */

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
