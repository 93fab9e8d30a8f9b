/**
 * Keeps the lobby's lists current. The socket only says when to look again; its heartbeats count
 * too, since a turn at one of your own tables is not announced to the lobby.
 */

const REST_MS = 1500; // between fetches, however busy the site is
const SILENCE_MS = 25_000; // two heartbeats missed
const LONGEST_RETRY_MS = 15_000;

const lists = /** @type {HTMLElement} */ (document.getElementById("lists"));
const connection = /** @type {HTMLElement} */ (document.getElementById("connection"));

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
  const request = new AbortController();
  const patience = setTimeout(() => request.abort(), SILENCE_MS);
  try {
    const response = await fetch(lists.dataset.source ?? "", { signal: request.signal });
    if (response.ok) show(await response.text());
  } catch {
    // The old lists stay up, and the next heartbeat tries again.
  }
  clearTimeout(patience);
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

/** @param {number} failures In a row, so far. */
function listen(failures) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/lobby/`);
  let watchdog = setTimeout(retry, SILENCE_MS);

  function heard() {
    clearTimeout(watchdog);
    watchdog = setTimeout(retry, SILENCE_MS);
    connection.textContent = "";
    refresh();
  }

  function retry() {
    clearTimeout(watchdog);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    if (failures > 0) connection.textContent = "Reconnecting. These lists may be out of date.";
    const pause = Math.min(500 * 2 ** failures, LONGEST_RETRY_MS);
    setTimeout(listen, pause * (0.5 + Math.random()), failures + 1);
  }

  socket.onopen = heard;
  socket.onclose = retry;
  socket.onmessage = ({ data }) => {
    if (JSON.parse(data).type === "error") return;
    failures = 0;
    heard();
  };
}

document.addEventListener("visibilitychange", refresh);
listen(0);
