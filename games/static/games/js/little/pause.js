/** A break at the picture table: the cards are put away, and the big button brings them back. */

import { redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { byId } from "../table/page.js";
import { showPauseRequest, whyPaused } from "../table/pause-words.js";
import { faceOf } from "./pictures.js";
import { say } from "./voice.js";

/** @import { Command, View } from "../table/types.js" */

let resumed = Promise.resolve();
/** @type {(() => void) | null} Set during a break. */
let goOn = null;

/** A scene that a pause has cut into waits here before its next line. */
export const afterAnyBreak = () => resumed;

/** @param {Command} command */
export function setUpPause(command) {
  byId("pause-button").addEventListener("click", () => command("pause"));
  byId("resume-button").addEventListener("click", () => command("resume"));
}

/**
 * @param {View} view
 * @param {Command} command
 */
export function drawPause(view, command) {
  const { can, paused } = view;
  const hadFocus = document.activeElement === byId("pause-button");
  byId("pause-button").hidden = !can.includes("pause");
  byId("paused").hidden = !paused;
  byId("resume-button").hidden = !can.includes("resume");
  showPauseRequest(view, command);
  if (!paused) {
    goOn?.();
    goOn = null;
    return;
  }
  const seats = paused.by.length > 0 ? paused.by.slice(0, 1) : paused.waiting_for;
  redraw(byId("paused-by"), [seats, view.players], () => seats.map((seat) => faceOf(seat, view)));
  byId("paused-why").textContent = whyPaused(view);
  if (goOn) return;
  resumed = new Promise((resolve) => (goOn = resolve));
  if (hadFocus) byId("paused-why").focus();
  if (view.seat === null) say(gettext("Time for a break!"));
  else say(gettext("Time for a break! Tap the big button to play on."));
}
