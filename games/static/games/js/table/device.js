/** What a table asks of the device: a screen that stays on. */

import { byDays } from "./view.js";

/** @import { View } from "./types.js" */

/** A game with no clock may be left lying, and must not drain the battery. */
const IDLE_MS = 15 * 60_000;

let playing = false;
let wanted = false;
let asking = false;
let idle = 0;
/** @type {WakeLockSentinel | undefined} */
let lock;

/** @param {View} view The newest, since a hidden board may be behind. */
export const tellDevice = (view) => stayAwake(view.status === "playing" && !view.paused && !byDays(view));

/** @param {boolean} inPlay Whether a game is going on. */
export function stayAwake(inPlay) {
  playing = inPlay;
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
