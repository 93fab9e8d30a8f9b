/** A person's own socket, and the banners that it brings. docs/socket.md describes them. */

import { Banner, identityOf } from "../layers/banner.js";
import { showBanners } from "../layers/banners.js";
import { holdRoom, shelf, warn } from "../layers/shelf.js";
import { gettext } from "../lib/messages.js";
import { fetchInTime } from "../lib/requests.js";
import { recall, remember } from "../lib/tab-memory.js";
import { ring } from "./bell.js";
import { openOwnSocket } from "./looking.js";
import { showTurns } from "./your-turn.js";

/** @import { Message } from "../layers/banner.js" */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {string} url
 * @property {boolean} post
 * @property {boolean} stays
 * @property {boolean} primary
 * @property {Record<string, string>} fields
 *
 * @typedef {object} SentBanner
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

const DONE = "fish-banners-done";
const ROOM = "fish-banners-room";
const MOST_REMEMBERED = 40;
const TICK_MS = 500;
/** By a banner's `urgency`. */
const KINDS = /** @type {const} */ (["status", "news", "question", "seat"]);

const { tables, lobby = "", csrf = "", sound } = /** @type {HTMLElement} */ (document.getElementById("own-socket")).dataset;
/** Where a page that is about one banner, as the queue's is, shows it among its own content. */
const ownPlace = /** @type {HTMLElement | null} */ (document.querySelector("[data-shows-banner]"));
/** @type {Banner | null} */
let ownBanner = null;
/** @type {SentBanner[]} */
let banners = [];
/** @type {string[]} The games by days that wait for this person's move. */
let turns = [];
let clockAhead = 0;
let ticker = 0;

/** @param {string | null} table */
const addressOf = (table) => `${tables}${table}/`;

/**
 * Whether this is the first time, in any page of this tab. So a banner rings once, and Back works.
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
 * @param {SentBanner} banner
 */
function follows(banner) {
  if (!banner.table || KINDS[banner.urgency] === "news" || document.hidden) return false;
  if (banner.data.asks_first) return false; // It is not the game that they asked for.
  if (document.querySelector("[data-awaits-table]:not([hidden])")) return true;
  return banner.sends && !document.querySelector(".is-playing #dock:not([hidden])");
}

function show() {
  const shown = banners.filter((banner) => location.pathname !== addressOf(banner.table));
  const own = ownPlace && shown.find(({ id }) => id === ownPlace.dataset.showsBanner);
  if (own) showInPage(messageOf(own));
  else ownBanner?.retire();
  showTurns(turns.map(addressOf), lobby); // First, so that it leads the news.
  showBanners("site", shown.filter((banner) => banner !== own).map(messageOf));
  // What the page is showing decides some of this, and may change at any time.
  clearTimeout(ticker);
  if (shown.length + turns.length > 0) ticker = setTimeout(show, TICK_MS);
  for (const banner of shown) {
    if (banner.rings && firstTime(`ring ${banner.id}`)) ring(banner.text, sound !== "off");
    if (follows(banner) && firstTime(`go ${banner.id}`)) return location.assign(addressOf(banner.table));
  }
}

/**
 * A new page would lose whatever is being typed or claimed. The socket brings the result.
 * @param {string} url
 * @param {Record<string, string>} fields
 */
async function postInPlace(url, fields) {
  const body = new URLSearchParams(fields);
  try {
    const { type } = await fetchInTime(url, { method: "POST", body, redirect: "manual" });
    if (type !== "opaqueredirect") warn(gettext("That did not work. Reload the page, and try again."));
  } catch {
    warn(gettext("The site could not be reached. Check your connection."));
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
 * @param {SentBanner} banner
 * @returns {Message}
 */
function messageOf({ id, text, buttons, until, urgency }) {
  const kind = KINDS[urgency] ?? "question";
  const useful = buttons.filter(({ url, post }) => post || url !== location.pathname);
  const actions = useful.map(({ label, primary, url, post, stays, fields }) => {
    const sent = { ...fields, csrfmiddlewaretoken: csrf };
    if (stays) return { label, primary, act: () => postInPlace(url, sent) };
    return { label, primary, url, fields: post ? sent : undefined };
  });
  const folded = kind === "status" && document.body.matches(".is-playing");
  return { id, text, kind, actions, folded, until: until && until + clockAhead };
}

/**
 * @param {SentBanner[]} current
 * @param {string[]} yourTurn
 */
function take(current, yourTurn = []) {
  [banners, turns] = [current, yourTurn];
  show();
  holdRoom(0);
  dispatchEvent(new CustomEvent("banners", { detail: current }));
}

// Banners come a moment after their page, which would jump unless it kept the room that they had.
const isOrdinary = !ownPlace && !document.body.matches(".table-page");
let answered = false;
shelf.addEventListener("submit", () => (answered = true));
addEventListener("pagehide", () => {
  remember(ROOM, isOrdinary && banners.length + turns.length > 0 && !answered ? shelf.offsetHeight : null);
});
if (isOrdinary) holdRoom(recall(ROOM, 0));

document.addEventListener("visibilitychange", () => banners.length > 0 && show());
openOwnSocket("/ws/me/", {
  received(message) {
    if (message.type !== "calls") return;
    clockAhead = Date.now() - message.now;
    take(message.calls, message.your_turn);
  },
  lost: ({ forGood }) => (forGood ? take([]) : holdRoom(0)),
});
