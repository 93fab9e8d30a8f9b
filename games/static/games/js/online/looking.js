/** Telling the server whether someone is looking at this page, so that it sends them no notification. */

import { ReconnectingSocket } from "../lib/socket.js";

/** @import { Listener } from "../lib/socket.js" */

const REPORT_MS = 10_000;
/** A screen that nobody has touched for this long has been left lying. */
const IDLE_MS = 3 * 60_000;

/** Closes the notifications of what this page shows. */
async function clearNotifications() {
  if (!("Notification" in window) || Notification.permission !== "granted") return;
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const each of (await worker?.getNotifications()) ?? []) {
    if (each.data?.everywhere || location.pathname.startsWith(each.data?.url)) each.close();
  }
}

/**
 * Opens the person's own socket, and keeps up the reports on it.
 * @param {string} path
 * @param {Listener} listener
 */
export function openOwnSocket(path, listener) {
  let [touchedAt, wasLooking] = [Date.now(), false];
  const socket = new ReconnectingSocket(path, { ...listener, ping: { type: "ping" }, opened: reportAfresh });

  function report() {
    const looking = !document.hidden && Date.now() - touchedAt < IDLE_MS;
    if (looking || wasLooking) socket.send({ type: "looking", page: looking ? location.pathname : null });
    if (looking && !wasLooking) clearNotifications().catch(() => {});
    wasLooking = looking;
  }

  function reportAfresh() {
    wasLooking = false;
    report();
  }

  function touched() {
    touchedAt = Date.now();
    if (!wasLooking) report();
  }

  for (const name of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    addEventListener(name, touched, { capture: true, passive: true });
  }
  document.addEventListener("visibilitychange", () => (document.hidden ? report() : touched()));
  addEventListener("subscribed", report);
  setInterval(report, REPORT_MS);
  socket.start();
}
