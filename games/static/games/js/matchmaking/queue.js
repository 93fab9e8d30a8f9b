/** The queue's page is drawn by the server, so a change made elsewhere needs a new one. */

/** @import { Call } from "../online/calls.js" */

const drawn = document.getElementById("queue")?.dataset.variants;
let leaving = false;

addEventListener("submit", () => (leaving = true));
addEventListener("calls", (event) => {
  const calls = /** @type {CustomEvent<Call[]>} */ (event).detail;
  if (leaving || calls.some((call) => call.table)) return;
  const variants = calls.find((call) => call.id === "queue")?.data.variants ?? [];
  if (variants.join(" ") !== drawn) location.replace(location.pathname);
});
