/** /ws/online/, which says what is going on at the site. All of a page's scripts share one. */

import { ReconnectingSocket } from "../lib/socket.js";

/** @typedef {{received: (message: any) => void, opened?: () => void, lost?: () => void}} Listener */

/** @type {Listener[]} */
const listeners = [];
const socket = new ReconnectingSocket("/ws/online/", {
  opened: () => listeners.forEach((each) => each.opened?.()),
  received: (message) => listeners.forEach((each) => each.received(message)),
  lost: () => listeners.forEach((each) => each.lost?.()),
});

/** @param {Listener} listener The first opens the socket. */
export function listenToSite(listener) {
  if (listeners.push(listener) === 1) socket.start();
}

/** @param {object} message It is sent now or not at all, so send it again when `opened`. */
export const tellSite = (message) => void socket.send(message);
