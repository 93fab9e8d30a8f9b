/** What a table asks of the device: a screen that stays on, and word of your turn when hidden. */

import { dismiss, notify } from "../device/notify.js";
import { gettext } from "../lib/messages.js";
import { byDays, isMyTurn } from "./view.js";

/** @import { View } from "./types.js" */

/** A game with no clock may be left lying, and must not drain the battery. */
const IDLE_MS = 15 * 60_000;

let playing = false;
let toldAt = -1; // The move at which it was last your turn.
let wanted = false;
let asking = false;
let idle = 0;
/** @type {WakeLockSentinel | undefined} */
let lock;

/** @param {View} view The newest, since a hidden board may be behind. */
export function tellDevice(view) {
  const [mine, tag] = [isMyTurn(view), `turn-${view.id}`];
  if (mine && toldAt !== view.moves) notify(tag, gettext("It’s your turn."), view.rules.title);
  if (!mine) dismiss(tag);
  toldAt = mine ? view.moves : -1;
  playing = view.status === "playing" && !view.paused && !byDays(view);
  stir();
}

function stir() {
  clearTimeout(idle);
  idle = setTimeout(keepAwake, IDLE_MS, false);
  keepAwake(playing);
}

/** @param {boolean} on */
async function keepAwake(on) {
  wanted = on;
  if (wanted && !asking && !document.hidden && (lock?.released ?? true)) {
    asking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
  }
  if (!wanted && lock?.released === false) lock.release();
}

// A hidden page loses its lock, and Safari may grant one only on a tap.
document.addEventListener("visibilitychange", stir);
addEventListener("click", stir);
