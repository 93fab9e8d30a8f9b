/**
 * The projector's page. Nobody scrolls it, so a list is drawn as large as will fit. One that does
 * not fit at a size that a room can read turns its pages.
 */

import { keepCurrent } from "./live.js";

const SCALES = [1.8, 1.6, 1.4, 1.25, 1.1, 1];
const PAGE_MS = 8000;

/** @param {Element} name */
const isCut = (name) => name.scrollWidth > name.clientWidth;

class List {
  #box;
  #page = 0;

  /** @param {HTMLElement} box `data-pages` selects its items, of which `data-stay` are on every page. */
  constructor(box) {
    this.#box = box;
  }

  turn() {
    this.#page += 1;
    this.fit();
  }

  fit() {
    const box = this.#box;
    const items = [.../** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll(box.dataset.pages ?? ""))];
    for (const item of items) item.hidden = false;
    for (const scale of SCALES) {
      box.style.setProperty("--fit", String(scale));
      if (box.scrollHeight <= box.clientHeight && ![...box.querySelectorAll(".name")].some(isCut)) break;
    }
    const turning = items.slice(Number(box.dataset.stay ?? 0));
    const pages = this.#pagesOf(turning);
    const count = 1 + Math.max(0, ...pages);
    this.#page %= count;
    turning.forEach((item, at) => (item.hidden = pages[at] !== this.#page));
    const counter = /** @type {HTMLElement} */ (box.nextElementSibling);
    counter.textContent = count > 1 ? `${this.#page + 1} / ${count}` : "";
  }

  /**
   * Each item's page, from where it lies when all are shown.
   * @param {HTMLElement[]} items
   */
  #pagesOf(items) {
    const places = items.map((item) => item.getBoundingClientRect());
    let [page, first] = [0, places[0]?.top ?? 0];
    const room = this.#box.getBoundingClientRect().bottom - first;
    return places.map(({ top, bottom }) => {
      if (bottom - first > room + 1 && top > first) [page, first] = [page + 1, top];
      return page;
    });
  }
}

const boxes = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-pages]"));
const lists = [...boxes].map((box) => new List(box));
const fit = () => lists.forEach((list) => list.fit());

/** Nobody touches its computer all evening. A page that is hidden loses the lock. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

new ResizeObserver(fit).observe(/** @type {HTMLElement} */ (document.getElementById("live")));
setInterval(() => lists.forEach((list) => list.turn()), PAGE_MS);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
keepCurrent(() => {
  // The parts are the same for every screen, by whatever name each knows the site.
  const address = /** @type {HTMLElement | null} */ (document.querySelector("[data-on-this-site]"));
  if (address) address.textContent = location.host + address.dataset.onThisSite;
  fit();
});
