/**
 * Keeps the lobby's lists current. The socket only says when to look again; its heartbeats count
 * too, since a turn at one of your own tables is not announced to the lobby.
 */

import { note } from "../layers/shelf.js";
import { gettext } from "../lib/messages.js";
import { fetchInTime } from "../lib/requests.js";
import { ReconnectingSocket, SILENCE_MS } from "../lib/socket.js";

const REST_MS = 1500; // between fetches, however busy the site is

const lists = /** @type {HTMLElement} */ (document.getElementById("lists"));

let stale = false;
let fetching = false;

async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  while (stale && !document.hidden) {
    stale = false;
    await fetchLists();
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }
  fetching = false;
}

async function fetchLists() {
  try {
    const response = await fetchInTime(lists.dataset.source ?? "", {}, SILENCE_MS);
    if (response.ok) show(await response.text());
  } catch {
    // The old lists stay up, and the next heartbeat tries again.
  }
}

/** @param {string} markup From our own server, which has escaped every name in it. */
function show(markup) {
  const fresh = /** @type {HTMLElement} */ (lists.cloneNode());
  fresh.innerHTML = markup;
  if (fresh.innerHTML.trim() === lists.innerHTML.trim()) return;
  const focused = lists.contains(document.activeElement) ? document.activeElement : null;
  lists.replaceChildren(...fresh.childNodes);
  if (focused) (document.getElementById(focused.id) ?? lists).focus({ preventScroll: true });
}

function heard() {
  note("reconnecting", "");
  refresh();
}

document.addEventListener("visibilitychange", refresh);
new ReconnectingSocket("/ws/lobby/", {
  opened: heard,
  received: ({ type }) => type === "error" || heard(),
  lost({ repeated }) {
    if (repeated) note("reconnecting", gettext("Reconnecting. These lists may be out of date."));
  },
}).start();
