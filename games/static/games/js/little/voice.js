/** Says one line at a time: on the screen, and aloud where the browser has a voice for it. */

import { byId } from "../table/page.js";

/** After this long with no tap, what is waited for is said again. */
export const REMINDER_MS = 15_000;
const RATE = 0.95;
/** Some engines never report the end of a line, so each has only so long. */
const ALLOWED_MS = { line: 1200, letter: 85 };
/** Apple lists its joke and robot voices first. */
const ODD_VOICE = /eloquence|speech\.synthesis\.voice/;

/** @type {SpeechSynthesis | undefined} */
const engine = window.speechSynthesis;
const language = document.documentElement.lang;
const soundButton = byId("sound-button");
/** @type {SpeechSynthesisUtterance | null} Safari drops the events of one that nobody holds. */
let utterance = null;
let last = { text: "", pitch: 1 };
let heard = false;
let finish = () => {};

/** Call it after `setUpSound`, whose button mutes the voice too. */
export function setUpVoice() {
  engine?.getVoices(); // The first call starts loading them.
  // An iPhone says nothing until it has been made to speak from inside a tap.
  addEventListener("click", () => heard || utter(), { capture: true });
  soundButton.addEventListener("click", utter);
  document.addEventListener("visibilitychange", hush);
  addEventListener("pagehide", hush);
}

/**
 * Cuts off the line before, so that nothing queues.
 * @param {string} text
 * @param {{pitch?: number, aloud?: boolean}} [options]
 * @returns {Promise<void>} Settles once it has been said, or at once with no voice.
 */
export function say(text, { pitch = 1, aloud = true } = {}) {
  byId("caption").textContent = text;
  last = { text, pitch };
  return aloud ? utter() : Promise.resolve();
}

/** Says the last line again. */
export function utter() {
  hush();
  const muted = soundButton.getAttribute("aria-pressed") === "false";
  if (!engine || !last.text || muted || document.hidden) return Promise.resolve();
  const voices = engine.getVoices();
  const voice = bestOf(voices);
  // Another language's voice would talk nonsense. An empty list may only be late.
  if (!voice && voices.length > 0) return Promise.resolve();
  utterance = new SpeechSynthesisUtterance(last.text);
  Object.assign(utterance, { voice, lang: voice ? tagOf(voice) : language });
  Object.assign(utterance, { rate: RATE, pitch: last.pitch, onstart: () => (heard = true) });
  /** @type {Promise<void>} */
  const said = new Promise((resolve) => (finish = resolve));
  utterance.onend = utterance.onerror = finish;
  setTimeout(finish, ALLOWED_MS.line + ALLOWED_MS.letter * last.text.length);
  engine.speak(utterance);
  return said;
}

function hush() {
  finish();
  if (engine?.speaking || engine?.pending) engine.cancel();
}

/** @param {SpeechSynthesisVoice} voice Android writes "en_GB". */
const tagOf = (voice) => voice.lang.replace("_", "-");

/**
 * A voice on the device comes first: it starts at once, and sends the words nowhere.
 * @param {SpeechSynthesisVoice[]} voices
 */
function bestOf(voices) {
  const merit = (/** @type {SpeechSynthesisVoice} */ voice) =>
    8 * Number(voice.localService) +
    4 * Number(!ODD_VOICE.test(voice.voiceURI)) +
    2 * Number(navigator.languages.includes(tagOf(voice))) +
    Number(voice.default);
  const fluent = voices.filter((voice) => tagOf(voice).split("-")[0] === language.split("-")[0]);
  return fluent.sort((one, other) => merit(other) - merit(one)).at(0) ?? null;
}
