/** Keeps a night's page current, by fetching its `#live` again and swapping the parts that differ. */

import { topSheet } from "../layers/sheets.js";
import { note } from "../layers/shelf.js";
import { gettext } from "../lib/messages.js";
import { fetchInTime } from "../lib/requests.js";

const PATIENCE_MS = 15_000;

/** @param {() => void} [afterwards] Called whenever the page has changed. */
export function keepCurrent(afterwards) {
  const live = /** @type {HTMLElement} */ (document.getElementById("live"));
  /** Each part as the server last sent it: the page's own copy changes as it is used. */
  const sent = new Map([...parts(live)].map((part) => [part.id, part.outerHTML]));
  let failures = 0;
  let timer = 0;
  let fetching = false;

  async function refresh() {
    clearTimeout(timer);
    if (fetching || document.hidden) return;
    fetching = true;
    try {
      const response = await fetchInTime(`${location.pathname}?live`, {}, PATIENCE_MS);
      if ([403, 404].includes(response.status)) return location.reload(); // That page says why.
      if (response.ok) show(await response.text());
      failures = response.ok ? 0 : failures + 1;
    } catch {
      failures += 1;
    }
    fetching = false;
    note("reconnecting", failures < 2 ? "" : gettext("Reconnecting. This page may be out of date."));
    wait();
  }

  function wait() {
    timer = setTimeout(refresh, 1000 * Number(live.dataset.seconds));
  }

  /** @param {string} markup From our own server, which has escaped every name in it. */
  function show(markup) {
    // An open question must keep the button that asked it.
    if (topSheet()) return;
    const fresh = document.createElement("template");
    fresh.innerHTML = markup;
    const changed = [...parts(fresh.content)].filter((part) => part.outerHTML !== sent.get(part.id));
    for (const part of changed) {
      sent.set(part.id, part.outerHTML);
      swap(part, live);
    }
    if (changed.length > 0) afterwards?.();
  }

  if (!live.dataset.seconds) return;
  document.addEventListener("visibilitychange", refresh);
  addEventListener("online", refresh);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  wait();
}

/** @param {ParentNode} within */
const parts = (within) => within.querySelectorAll("[data-part]");

/**
 * What was open, ticked, scrolled or in focus stays so.
 * @param {Element} part
 * @param {HTMLElement} live
 */
function swap(part, live) {
  const old = document.getElementById(part.id);
  if (!old) return;
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const used = [...old.querySelectorAll("details[open], input:checked")].map(({ id }) => id);
  const { scrollTop } = old;
  old.replaceWith(part);
  part.scrollTop = scrollTop;
  for (const control of used.map((id) => document.getElementById(id))) {
    if (control instanceof HTMLDetailsElement) control.open = true;
    if (control instanceof HTMLInputElement) control.checked = true;
  }
  if (focused) (document.getElementById(focused.id) ?? live).focus({ preventScroll: true });
}
