/** The one panel that the log shares with other tabs. css/table-panel.css finds it its room. */

import { el } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { inTime } from "../lib/requests.js";
import { hasNotebook } from "./notes.js";
import { byId, warnOfMissingPart } from "./page.js";

/** @import { View } from "./types.js" */

/**
 * @typedef {object} Tab What is mounted while its tab is open.
 * @property {(view: View) => void} refresh Hears the view that it opens on, and each later move's.
 * @property {() => void} close Its section is emptied afterwards.
 */

/**
 * Each has a `data-tab` button and a section `#tab-NAME` in tables/panel.html. Its script, and the
 * section's `data-stylesheet`, are fetched when it is first opened.
 * @type {Record<string, {offered: (view: View) => boolean, load: () => Promise<(section: HTMLElement) => Tab>}>}
 */
const TABS = {
  notebook: {
    offered: hasNotebook,
    load: async () => (await inTime(import("../notebook/notebook.js"))).mountNotebook,
  },
  coach: {
    offered: (view) => view.coach,
    load: async () => (await inTime(import("../knowledge/coach.js"))).mountCoach,
  },
};

const panel = byId("panel");
const buttons = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-tab]"));
/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();
/** @type {string | null} */
let open = null;
/** @type {Tab | null} */
let mounted = null;
/** @type {View | null} The last one at which the board had no move left to act out. */
let current = null;

/**
 * @param {View} view What the board has reached.
 * @param {boolean} caughtUp
 */
export function updatePanel(view, caughtUp) {
  const before = current;
  byId("log-button").hidden = false;
  for (const button of buttons) button.hidden = TABS[button.dataset.tab ?? ""]?.offered(view) === false;
  // The device may have passed to someone else, who must not find the last player's tab.
  const turned = before !== null && view.seat !== before.seat;
  if (caughtUp || turned || !before) current = view;
  if (open && open in TABS && (turned || !TABS[open].offered(view))) showTab(null);
  if (view.coach && location.hash === "#coach") {
    history.replaceState(null, "", location.pathname + location.search);
    showTab("coach");
  }
  if (caughtUp && view.moves !== before?.moves) mounted?.refresh(view);
}

/** @param {string | null} name "log", one of `TABS`, or null to close the panel. */
export async function showTab(name) {
  if (name === open) return;
  mounted?.close();
  if (open && open in TABS) byId(`tab-${open}`).replaceChildren();
  [open, mounted] = [name, null];
  panel.dataset.open = name ?? "";
  byId("play").classList.toggle("has-panel", name !== null);
  byId("log-button").setAttribute("aria-expanded", String(name !== null));
  for (const button of buttons) {
    button.setAttribute("aria-pressed", String(button.dataset.tab === (name ?? "log")));
  }
  for (const section of panel.querySelectorAll(".side__tab")) {
    section.toggleAttribute("hidden", section.id !== `tab-${name}`);
  }
  if (!name || !(name in TABS)) return;
  const section = byId(`tab-${name}`);
  section.replaceChildren(el("p", { class: "notice" }, gettext("One moment…")));
  try {
    const [mount] = await Promise.all([TABS[name].load(), styled(section.dataset.stylesheet)]);
    if (open !== name || mounted) return;
    mounted = mount(section);
    if (current) mounted.refresh(current);
  } catch {
    warnOfMissingPart();
    if (open === name) showTab(null);
  }
}

/** @param {string} [href] */
function styled(href) {
  if (href && !stylesheets.has(href)) {
    const link = document.head.appendChild(el("link", { rel: "stylesheet", href }));
    const loaded = inTime(new Promise((done, fail) => ([link.onload, link.onerror] = [done, fail])));
    loaded.catch(() => stylesheets.delete(href));
    stylesheets.set(href, loaded);
  }
  return stylesheets.get(href ?? "");
}

function close() {
  showTab(null);
  byId("log-button").focus();
}

for (const button of buttons) {
  const { tab = null } = button.dataset;
  // One in the bar is a switch.
  button.addEventListener("click", () => showTab(tab === open && !panel.contains(button) ? null : tab));
}
byId("log-button").addEventListener("click", () => {
  showTab(open ? null : "log");
  if (open) panel.querySelector("button")?.focus({ preventScroll: true });
});
byId("panel-close").addEventListener("click", close);
panel.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.defaultPrevented || !byId("panel-close").offsetWidth) return;
  event.stopPropagation(); // The dock would take it for a step back.
  close();
});
