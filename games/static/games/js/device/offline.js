/** Installs the service worker. Plain HTTP has none, and the site works without. */

import { fetchInTime } from "../lib/requests.js";

const TABLE_FIRST_MS = 4000;
const RETRY_MS = 2000;

const { worker, copy } = document.documentElement.dataset;

/** A restart or a dead signal ends with no `online` event, so a stored page keeps asking. */
async function reloadOnceTheSiteAnswers() {
  // The manifest is the cheapest thing that comes from the site itself, and not from a file.
  const { href } = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=manifest]"));
  for (;;) {
    // The randomness keeps a restarted server from meeting every device at once.
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (1 + Math.random())));
    if (document.hidden) continue;
    const answer = await fetchInTime(href, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (answer && answer.status < 500) return location.reload();
  }
}

// The recorder's copy works as the page itself does, and a reload would interrupt its scorer.
if (copy !== undefined && !document.body.matches(".recorder-page")) {
  addEventListener("online", () => location.reload());
  reloadOnceTheSiteAnswers();
} else if (worker) {
  const register = () => navigator.serviceWorker?.register(worker).catch(() => {});
  const delay = document.body.matches(".table-page") ? TABLE_FIRST_MS : 0;
  addEventListener("load", () => setTimeout(register, delay));
}
