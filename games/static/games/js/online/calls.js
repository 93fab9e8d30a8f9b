/** A person's own socket, and the banners that it brings. docs/socket.md describes a call. */

import { el, redraw } from "../lib/dom.js";
import { ngettext } from "../lib/messages.js";
import { ReconnectingSocket } from "../lib/socket.js";
import { ring, stopRinging } from "./bell.js";

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {string} url
 * @property {boolean} post
 * @property {boolean} primary
 * @property {Record<string, string>} fields
 *
 * @typedef {object} Call
 * @property {string} id
 * @property {string} text
 * @property {Button[]} buttons
 * @property {boolean} rings
 * @property {number | null} until
 * @property {string | null} table
 * @property {boolean} sends
 * @property {Record<string, any>} data
 */

const DONE = "fish-calls-done";
const MOST_REMEMBERED = 40;

const shelf = /** @type {HTMLElement} */ (document.getElementById("calls"));
const home = document.querySelector("[data-shows-calls]") ?? document.body;
/** @type {Call[]} */
let calls = [];
let clockAhead = 0;
let ticker = 0;
/** @type {string[]} */
let done = [];

/** @param {string | null} table */
const addressOf = (table) => `${shelf.dataset.tables}${table}/`;

/**
 * Whether this is the first time, in any page of this tab. So a call rings once, and Back works.
 * @param {string} deed
 */
function firstTime(deed) {
  try {
    done = JSON.parse(sessionStorage.getItem(DONE) ?? "[]");
  } catch {
    // With storage blocked, each page remembers for itself.
  }
  if (done.includes(deed)) return false;
  done = [...done, deed].slice(-MOST_REMEMBERED);
  try {
    sessionStorage.setItem(DONE, JSON.stringify(done));
  } catch {
    // As above.
  }
  return true;
}

/**
 * A page that nobody is looking at stays put: its arrival would be taken for theirs.
 * @param {Call} call
 */
function follows(call) {
  if (!call.table || document.hidden) return false;
  if (document.querySelector("[data-awaits-table]:not([hidden])")) return true;
  return call.sends && !document.querySelector(".is-playing #dock:not([hidden])");
}

function show() {
  const shown = calls.filter((call) => location.pathname !== addressOf(call.table));
  // The page behind an open sheet cannot be tapped.
  const sheet = shown.some((call) => call.rings) && document.querySelector("dialog[open]");
  const place = sheet || home;
  if (shelf.parentElement !== place) place.prepend(shelf);
  redraw(shelf, shown, () => shown.map(banner));
  for (const clock of shelf.querySelectorAll("time")) {
    const left = Date.parse(clock.dateTime) - Date.now() + clockAhead;
    clock.textContent = ngettext("%(count)s s", "%(count)s s", Math.max(0, Math.ceil(left / 1000)));
  }
  clearTimeout(ticker);
  if (shown.length > 0) ticker = setTimeout(show, 500);
  for (const call of shown) {
    if (call.rings && firstTime(`ring ${call.id}`)) ring(call.text, shelf.dataset.sound !== "off");
    if (follows(call) && firstTime(`go ${call.id}`)) return location.assign(addressOf(call.table));
  }
}

/** @param {Call} call */
function banner(call) {
  const datetime = call.until && new Date(call.until).toISOString();
  return el(
    "div",
    { class: call.rings ? "call call--ringing" : "call" },
    el("p", { class: "call__text" }, call.text),
    // Hidden from the live region, which would otherwise read out every second.
    datetime ? el("time", { class: "call__clock", datetime, "aria-hidden": "true" }) : null,
    el("div", { class: "call__buttons" }, ...call.buttons.map(control)),
  );
}

/** @param {Button} button */
function control({ label, url, post, primary, fields }) {
  const attributes = {
    class: `button button--small ${primary ? "button--primary" : "button--on-felt"}`,
    "data-key": url,
  };
  if (!post) return el("a", { ...attributes, href: url }, label);
  const next = location.pathname + location.search;
  const hidden = { ...fields, next, csrfmiddlewaretoken: shelf.dataset.csrf };
  return el(
    "form",
    { method: "post", action: url },
    ...Object.entries(hidden).map(([name, value]) => el("input", { type: "hidden", name, value })),
    el("button", attributes, label),
  );
}

/** @param {Call[]} current */
function take(current) {
  calls = current;
  if (!calls.some((call) => call.rings)) stopRinging();
  show();
  dispatchEvent(new CustomEvent("calls", { detail: current }));
}

document.addEventListener("visibilitychange", show);
new ReconnectingSocket("/ws/me/", {
  ping: { type: "ping" },
  received(message) {
    if (message.type !== "calls") return;
    clockAhead = Date.now() - message.now;
    take(message.calls);
  },
  lost: ({ forGood }) => forGood && take([]),
}).start();
