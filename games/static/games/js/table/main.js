/** The table's page: joins the connection to the waiting room, the game and the menus. */

import { who } from "../board/sentences.js";
import { topSheet } from "../layers/sheets.js";
import { gettext } from "../lib/messages.js";
import { inTime } from "../lib/requests.js";
import { Connection } from "./connection.js";
import { tellOfConnection } from "./connection-news.js";
import { Curtain } from "./curtain.js";
import { tellDevice } from "./device.js";
import { Extras } from "./extras.js";
import { HostClock } from "./host-clock.js";
import { setUpKeys } from "./keys.js";
import { Menus } from "./menus.js";
import { announce, byId, loadAgain, pageData, takeFirstView, warn } from "./page.js";
import { Pause } from "./pause.js";
import { cameSecond } from "./pause-words.js";
import { Rematch } from "./rematch.js";
import { playSound, setUpSound } from "./sound.js";
import { makeRoomForShelf } from "./squeeze.js";
import { castOf, hasBegun } from "./view.js";

/** @import { State } from "./connection.js" */
/** @import { Command, SendMove, View } from "./types.js" */

const STATES = {
  connecting: gettext("Connecting…"),
  live: gettext("Live"),
  reconnecting: gettext("Reconnecting…"),
  closed: gettext("Disconnected"),
};

const connection = new Connection(takeFirstView(), {
  replaced,
  updated: (view, events, by) => stageFor(view)?.update(view, events, by),
  said,
  stateChanged,
});

/** @type {Command} */
async function command(type, fields = {}) {
  const reply = await connection.send({ type, seq: connection.view.seq, ...fields });
  if (reply.type === "error" && !cameSecond(type, reply.code)) {
    warn(reply.detail);
    hostClock.update(connection.view);
    menus.update(connection.view);
  }
  return reply.type === "ok";
}

/** @type {SendMove} */
const sendMove = (action, seq) => connection.send({ type: "action", seq, action });

const menus = new Menus(command);
const hostClock = new HostClock(command);
const pause = new Pause(command);
const extras = new Extras(connection.view, command);
// A game never goes back to its waiting room, so one that has begun does without its weight.
const waiting = hasBegun(connection.view) ? null : await inTime(import("./room.js")).catch(loadAgain);
const room = waiting && new waiting.Room(connection.view, command);
const rematch = new Rematch(connection.view, command);
/** @type {Curtain | null} */
let curtain = null;

/**
 * Shows the waiting room or the game, and returns the way to the game if there is one.
 * @param {View} view
 */
function stageFor(view) {
  if (room?.reloadsFor(view)) return null;
  tellDevice(view);
  const begun = hasBegun(view);
  if (begun && !curtain) room?.closeSheets();
  if (begun) rematch.update(view);
  menus.update(view);
  hostClock.update(view);
  pause.update(view);
  extras.update(view);
  document.body.classList.toggle("is-playing", begun);
  if (room) byId("room").hidden = begun;
  byId("play").hidden = !begun;
  if (begun) return (curtain ??= new Curtain(view, command, sendMove));
  room?.update(view);
  return null;
}

/** @param {View} view */
function replaced(view) {
  stageFor(view)?.replace(view);
}

/**
 * @param {number} seat
 * @param {string} text
 */
function said(seat, text) {
  const words = gettext("%(name)s: %(text)s", { name: who(seat, castOf(connection.view)), text });
  playSound("pop");
  if (!topSheet() && curtain?.game.said(seat, text)) announce(words);
  else warn(words);
}

/**
 * @param {State} state
 * @param {string} reason
 */
function stateChanged(state, reason) {
  const status = byId("connection");
  if (status.dataset.state !== state) status.textContent = STATES[state];
  status.dataset.state = state;
  tellOfConnection(state, reason);
  if (state === "closed") curtain?.game.stop();
}

setUpSound();
setUpKeys();
makeRoomForShelf();
replaced(connection.view);
if (pageData("refusal")) warn(pageData("refusal"));
// The page may be the answer to the name form, which a reload should not send again.
history.replaceState(null, "", location.href);
connection.start();
