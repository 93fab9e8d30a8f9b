/** A person's own socket, and the banners that it brings. docs/socket.md describes a call. */

import { Banner, identityOf } from "../layers/banner.js";
import { showBanners } from "../layers/banners.js";
import { holdRoom, shelf } from "../layers/shelf.js";
import { ReconnectingSocket } from "../lib/socket.js";
import { recall, remember } from "../lib/tab-memory.js";
import { ring, stopRinging } from "./bell.js";

/** @import { Message } from "../layers/banner.js" */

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
 * @property {number} urgency
 */

const DONE = "fish-calls-done";
const ROOM = "fish-calls-room";
const MOST_REMEMBERED = 40;
const TICK_MS = 500;
/** By a call's `urgency`. */
const KINDS = /** @type {const} */ (["status", "news", "question", "seat"]);

const { tables, csrf = "", sound } = /** @type {HTMLElement} */ (document.getElementById("calls")).dataset;
/** Where a page that is about one call, as the queue's is, shows it among its own content. */
const ownPlace = /** @type {HTMLElement | null} */ (document.querySelector("[data-shows-call]"));
/** @type {Banner | null} */
let ownBanner = null;
/** @type {Call[]} */
let calls = [];
let clockAhead = 0;
let ticker = 0;

/** @param {string | null} table */
const addressOf = (table) => `${tables}${table}/`;

/**
 * Whether this is the first time, in any page of this tab. So a call rings once, and Back works.
 * @param {string} deed
 */
function firstTime(deed) {
  const done = recall(DONE, /** @type {string[]} */ ([]));
  if (done.includes(deed)) return false;
  remember(DONE, [...done, deed].slice(-MOST_REMEMBERED));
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
  const own = ownPlace && shown.find(({ id }) => id === ownPlace.dataset.showsCall);
  if (own) showInPage(messageOf(own));
  else ownBanner?.retire();
  showBanners("calls", shown.filter((call) => call !== own).map(messageOf));
  // What the page is showing decides some of this, and may change at any time.
  clearTimeout(ticker);
  if (shown.length > 0) ticker = setTimeout(show, TICK_MS);
  for (const call of shown) {
    if (call.rings && firstTime(`ring ${call.id}`)) ring(call.text, sound !== "off");
    if (follows(call) && firstTime(`go ${call.id}`)) return location.assign(addressOf(call.table));
  }
}

/** @param {Message} message */
function showInPage(message) {
  const stands = ownBanner && !ownBanner.element.matches(".is-over");
  if (stands && identityOf(ownBanner?.message) === identityOf(message)) return ownBanner?.update(message);
  const replaces = ownBanner !== null;
  ownBanner = new Banner(message);
  if (replaces) ownBanner.settle();
  ownPlace?.replaceChildren(ownBanner.element);
}

/**
 * @param {Call} call
 * @returns {Message}
 */
function messageOf({ id, text, buttons, until, urgency }) {
  const kind = KINDS[urgency] ?? "question";
  const actions = buttons.map(({ post, fields, ...button }) =>
    post ? { ...button, fields: { ...fields, csrfmiddlewaretoken: csrf } } : button,
  );
  const folded = kind === "status" && document.body.matches(".is-playing");
  return { id, text, kind, actions, folded, until: until && until + clockAhead };
}

/** @param {Call[]} current */
function take(current) {
  calls = current;
  if (!calls.some((call) => call.rings)) stopRinging();
  show();
  holdRoom(0);
  dispatchEvent(new CustomEvent("calls", { detail: current }));
}

// Calls come a moment after their page, which would jump unless it kept the room that they had.
const isOrdinary = !ownPlace && !document.body.matches(".table-page");
let answered = false;
shelf.addEventListener("submit", () => (answered = true));
addEventListener("pagehide", () => {
  remember(ROOM, isOrdinary && calls.length > 0 && !answered ? shelf.offsetHeight : null);
});
if (isOrdinary) holdRoom(recall(ROOM, 0));

document.addEventListener("visibilitychange", () => calls.length > 0 && show());
addEventListener("put-off", stopRinging);
new ReconnectingSocket("/ws/me/", {
  ping: { type: "ping" },
  received(message) {
    if (message.type !== "calls") return;
    clockAhead = Date.now() - message.now;
    take(message.calls);
  },
  lost: ({ forGood }) => (forGood ? take([]) : holdRoom(0)),
}).start();
