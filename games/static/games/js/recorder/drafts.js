/** Games that are not saved yet. Each change is made to what is stored, so two tabs share one sheet. */

import { note } from "../layers/shelf.js";
import { gettext } from "../lib/messages.js";

/** @import { Change, Draft, LineUp } from "./types.js" */

const GAME = "recorder-game:";
const LINE_UP = "recorder-line-up:";

/** @type {Map<string, string>} What the browser refused to store. */
const unstored = new Map();

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: object | null) => void} */
function write(key, value) {
  unstored.delete(key);
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    if (value) unstored.set(key, JSON.stringify(value));
  }
  note("unstored", isAtRisk() ? gettext("This browser is not keeping the game. Leave the page open until you have saved it.") : "");
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Whether leaving the page would lose a game. */
export const isAtRisk = () => [...unstored.keys()].some((key) => key.startsWith(GAME));

/** @type {(id: string) => Draft | null} */
export const findDraft = (id) => read(GAME + id);

/** @type {() => Draft[]} The newest first. */
export const allDrafts = () =>
  [...new Set([...storedKeys(), ...unstored.keys()])]
    .flatMap((key) => (key.startsWith(GAME) && read(key)) || [])
    .sort((one, other) => other.begun - one.begun);

/** @type {(club: string) => LineUp | null} The last at that club, or with "" at none. */
export const lastLineUp = (club) => read(LINE_UP + club);

/**
 * @param {LineUp} lineUp
 * @param {string} [id] Of the game that it corrects. Without one, a new game begins.
 */
export function keepLineUp(lineUp, id = Date.now().toString(36)) {
  const blank = { id, begun: Date.now(), entries: [], held: {}, undo: [], redo: [] };
  write(GAME + id, { ...blank, ...findDraft(id), ...lineUp });
  write(LINE_UP + (lineUp.club?.id ?? ""), lineUp);
  return id;
}

/** @param {string} id */
export const discard = (id) => write(GAME + id, null);

/** @type {(id: string, change: (draft: Draft) => void) => void} */
export function update(id, change) {
  const draft = findDraft(id);
  if (!draft) return;
  change(draft);
  write(GAME + id, draft);
}

/** @type {(draft: Draft, change: Change) => Change} The change that takes it back. */
const spliced = ({ entries }, { at, remove, put }) =>
  ({ at, remove: put.length, put: entries.splice(at, remove, ...put) });

/** @type {(draft: Draft, change: Change) => void} */
export function changeEntries(draft, change) {
  draft.undo.push(spliced(draft, change));
  draft.redo = [];
}

/** @type {(draft: Draft, way: "undo" | "redo") => void} */
export function retrace(draft, way) {
  const change = draft[way].pop();
  if (change) draft[way === "undo" ? "redo" : "undo"].push(spliced(draft, change));
}
