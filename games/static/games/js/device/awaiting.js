/** A page that waits for something to happen on another device, and is loaded again when it has. */

import { fetchInTime } from "../lib/requests.js";

const LOOK_EVERY_MS = 2000;

const shown = document.querySelector("[data-awaiting]")?.getAttribute("data-awaiting");

async function look() {
  if (!document.hidden) {
    try {
      const request = { headers: { Accept: "application/json" } };
      const answer = await fetchInTime(location.href, request);
      if (answer.redirected || (await answer.json()).state !== shown) return location.reload();
    } catch {
      // What the page shows is no worse for a lost signal.
    }
  }
  setTimeout(look, LOOK_EVERY_MS);
}

setTimeout(look, LOOK_EVERY_MS);
