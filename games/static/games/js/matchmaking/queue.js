/** The queue's page is drawn by the server, so a change made elsewhere needs a new one. */

/** @import { SentBanner } from "../online/own-socket.js" */

const drawn = document.getElementById("queue")?.dataset.variants;
let leaving = false;

addEventListener("submit", () => (leaving = true));
addEventListener("banners", (event) => {
  const banners = /** @type {CustomEvent<SentBanner[]>} */ (event).detail;
  if (leaving || banners.some((banner) => banner.table)) return;
  const variants = banners.find((banner) => banner.data.variants)?.data.variants ?? [];
  if (variants.join(" ") !== drawn) location.replace(location.pathname);
});
