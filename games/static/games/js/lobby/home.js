/** The home page follows the game that is picked, and catches up when its reader comes back. */

import { fetchInTime } from "../lib/requests.js";

function followPick() {
  const game = document.querySelector(".pick input:checked")?.getAttribute("value") ?? "";
  for (const about of document.querySelectorAll("[data-about]")) {
    about.classList.toggle("is-chosen", about.getAttribute("data-about") === game);
  }
  const friends = document.getElementById("with-friends");
  if (friends instanceof HTMLAnchorElement) friends.search = `variant=${game}`;
}

/** Back shows the page as it was, and an installed app may keep it open for days. */
async function catchUp() {
  const parts = document.querySelectorAll("[data-kept-fresh]");
  if (document.hidden || parts.length === 0) return;
  try {
    const response = await fetchInTime(location.pathname);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const { id } of parts) {
      const [shown, fresh] = [document.getElementById(id), page.getElementById(id)];
      if (fresh && !fresh.isEqualNode(shown)) shown?.replaceWith(fresh);
    }
  } catch {
    // What is there still leads to the right places.
  }
}

document.querySelector(".picks")?.addEventListener("change", followPick);
document.addEventListener("visibilitychange", catchUp);
addEventListener("pageshow", () => {
  followPick(); // The browser may have put back an earlier choice.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type === "back_forward") catchUp();
});
