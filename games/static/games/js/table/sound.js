/** The table's sounds. */

import { icon } from "../board/icons.js";
import { playTune, wakeSpeaker } from "../lib/tones.js";
import { byId, pageData, savePreference } from "./page.js";

/** @import { GameEvent } from "../board/types.js" */

const TUNES = {
  turn: [[0, 0.25, 784], [0.12, 0.45, 1175]],
  hit: [[0, 0.1, 523], [0.08, 0.18, 784]],
  miss: [[0, 0.22, 294, 208]],
  splash: [[0, 0.09, 320, 880], [0.1, 0.07, 480, 1200]],
  deal: [0, 1, 2, 3, 4, 5, 6].map((n) => [n * 0.085, 0.035, 900 - n * 30, 300]),
  book: [[0, 0.14, 523], [0.09, 0.14, 659], [0.18, 0.14, 784], [0.27, 0.4, 1047]],
  wrong: [[0, 0.2, 392], [0.18, 0.2, 330], [0.36, 0.45, 262]],
  win: [[0, 0.15, 523], [0.14, 0.15, 659], [0.28, 0.15, 784], [0.42, 0.3, 1047], [0.66, 0.7, 1319]],
  over: [[0, 0.3, 523], [0.22, 0.3, 440], [0.44, 0.6, 523]],
  hurry: [[0, 0.06, 988], [0.16, 0.06, 988]],
  pop: [[0, 0.08, 600, 900]],
};
const SHORTEST_GAP_MS = 150;

let muted = pageData("sound") === "off";
let lastPlayed = -Infinity;

export function setUpSound() {
  const unlock = () => muted || wakeSpeaker();
  addEventListener("click", unlock);
  const toggle = byId("sound-button");
  const draw = () => {
    toggle.setAttribute("aria-pressed", String(!muted));
    toggle.replaceChildren(icon(muted ? "muted" : "sound"));
  };
  toggle.addEventListener("click", () => {
    muted = !muted;
    savePreference("sound", muted ? "off" : "on");
    draw();
    unlock();
    playSound("pop");
  });
  draw();
}

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  const now = performance.now();
  if (muted || (name !== "turn" && now - lastPlayed < SHORTEST_GAP_MS)) return;
  lastPlayed = now;
  playTune(TUNES[name]);
}

/** @param {GameEvent} event */
export function playSoundOf(event) {
  // From another tab, only the call to take your turn is welcome.
  if (document.hidden) return;
  if (event.type === "dealt") playSound("deal");
  else if (event.type === "asked") playSound(event.cards.length > 0 ? "hit" : "miss");
  else if (event.type === "drew") playSound(event.lucky ? "hit" : "splash");
  else if (event.type === "booked") playSound("book");
  else if (event.type === "claimed") playSound(event.outcome === "right" ? "book" : "wrong");
}
