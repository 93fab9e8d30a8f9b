/** Keeps a night's page or its projector current. The socket brings the parts that have changed. */

import { topSheet } from "../layers/sheets.js";
import { note } from "../layers/shelf.js";
import { gettext } from "../lib/messages.js";
import { ReconnectingSocket } from "../lib/socket.js";
import { recall, remember } from "../lib/tab-memory.js";

/**
 * @typedef {object} Edition
 * @property {string} frame Stands for the rest of the page, which only a reload can change.
 * @property {boolean} whole It has every part, so any other has gone.
 * @property {Record<string, string>} parts Markup by id, and none for a part that has gone.
 */

const RELOADED = "fish-night-reloaded";
const BEHIND_A_SHEET_MS = 300;

const live = /** @type {HTMLElement} */ (document.getElementById("live"));
const { socket: path = "", frame } = live.dataset;
/** Each part as the server last sent it: the page's own copy changes as it is used. */
const sent = new Map([...live.querySelectorAll("[data-part]")].map((part) => [part.id, part.outerHTML]));
/** @type {Edition[]} */
const waiting = [];
/** @type {ReconnectingSocket | null} */
let socket = null;

/** @param {() => void} afterwards Called now, and whenever the page has changed. */
export function keepCurrent(afterwards) {
  function showWaiting() {
    // An open question must keep the button that asked it.
    if (topSheet()) return void setTimeout(showWaiting, BEHIND_A_SHEET_MS);
    waiting.splice(0).forEach(show);
    afterwards();
  }

  /** A page that nobody is looking at has no socket, so it keeps nobody checked in. */
  function listenIfSeen() {
    socket?.stop();
    if (document.hidden) return;
    socket = new ReconnectingSocket(path, {
      ping: { type: "ping" },
      received(message) {
        if (message.code === "not_found") reloadFor("gone"); // The new page says why.
        if (message.type !== "parts") return;
        note("reconnecting", "");
        if (waiting.push(message) === 1) showWaiting();
      },
      lost({ repeated, forGood, reason }) {
        if (repeated || forGood) note("reconnecting", reason || gettext("Reconnecting. This page may be out of date."));
      },
    });
    socket.start();
  }

  document.addEventListener("visibilitychange", listenIfSeen);
  listenIfSeen();
  afterwards();
}

/**
 * Never twice running for one reason, in case the socket and the page cannot be made to agree.
 * @param {string} reason
 */
function reloadFor(reason) {
  const why = [location.pathname, frame, reason].join(" ");
  if (recall(RELOADED, "") === why) return;
  remember(RELOADED, why);
  location.reload();
}

/** @param {Edition} edition */
function show(edition) {
  if (edition.frame !== frame) return reloadFor(edition.frame);
  const gone = edition.whole ? [...sent.keys()].filter((id) => !(id in edition.parts)) : [];
  for (const id of gone) swap(id, "");
  for (const [id, markup] of Object.entries(edition.parts)) swap(id, markup);
}

/**
 * What was open, ticked or in focus stays so.
 * @param {string} id
 * @param {string} markup From our own server, which has escaped every name in it.
 */
function swap(id, markup) {
  const fresh = document.createElement("template");
  fresh.innerHTML = markup;
  const [old, part] = [document.getElementById(id), fresh.content.firstElementChild];
  if (!(part instanceof HTMLElement)) {
    sent.delete(id);
    return old?.remove();
  }
  if (part.outerHTML === sent.get(id)) return;
  sent.set(id, part.outerHTML);
  if (!old) return void document.getElementById(part.dataset.part ?? "")?.append(part);
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const used = [...old.querySelectorAll("details[open], input:checked")].map((each) => each.id);
  old.replaceWith(part);
  for (const control of used.map((each) => document.getElementById(each))) {
    if (control instanceof HTMLDetailsElement) control.open = true;
    if (control instanceof HTMLInputElement) control.checked = true;
  }
  if (focused) (document.getElementById(focused.id) ?? live).focus({ preventScroll: true });
}
