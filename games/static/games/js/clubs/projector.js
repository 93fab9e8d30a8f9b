/** The projector's page. Nobody scrolls it, so its lists shrink to fit, and past that turn pages. */

import { keepCurrent } from "./live.js";

const SMALLEST = 0.55;
const PAGE_MS = 8000;

const lists = () => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-fits]"));

function fit() {
  for (const list of lists()) {
    const { scrollTop } = list;
    for (let scale = 1.3; scale >= SMALLEST; scale -= 0.05) {
      list.style.setProperty("--fit", String(scale));
      if (list.scrollHeight <= list.clientHeight) break;
    }
    list.scrollTop = scrollTop;
  }
}

/** Everyone needs to find their table. Of the standings, the top is enough. */
function turnPages() {
  const list = /** @type {HTMLElement} */ (document.getElementById("seating"));
  const atTheEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
  list.scrollTop = atTheEnd ? 0 : list.scrollTop + 0.85 * list.clientHeight;
}

addEventListener("resize", fit);
setInterval(turnPages, PAGE_MS);
keepCurrent(fit);
fit();
