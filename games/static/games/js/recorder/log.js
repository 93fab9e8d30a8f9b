/** The sheet's entries, each a button that corrects it, and what is wrong with them. */

import { illustrated } from "../board/prose.js";
import { el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { button, byId } from "../table/page.js";
import { inWords } from "./entries.js";

/** @import { Cast } from "../board/types.js" */
/** @import { Entry, Refused } from "./types.js" */

/** @typedef {{at: number, remove: 0 | 1}} Mending An entry to replace, or to put another before. */

/**
 * @param {Entry[]} entries
 * @param {Cast} cast
 * @param {number[]} clashing
 * @param {Mending | null} mending
 * @param {(mending: Mending) => void} mend
 */
export function drawEntries(entries, cast, clashing, mending, mend) {
  const list = byId("entries");
  while (list.children.length > entries.length) list.lastElementChild?.remove();
  for (let at = list.children.length; at < entries.length; at++) {
    list.append(el("li", {}, button(`entry-${at}`, () => mend({ at, remove: 1 }), { class: "entry" })));
  }
  list.querySelectorAll("button").forEach((row, at) => {
    redraw(row, [entries[at], cast.players], () => [
      el("b", { class: "entry__number" }, `${at + 1} `),
      el("span", {}, ...illustrated((marked) => inWords(entries[at], marked), cast)),
    ]);
    row.classList.toggle("is-clashing", clashing.includes(at));
    row.classList.toggle("is-open", mending?.at === at && mending.remove === 1);
    row.classList.toggle("is-after-gap", mending?.at === at && mending.remove === 0);
    // One stop for the Tab key, however long the game. The arrows reach the others.
    row.tabIndex = at === (mending?.at ?? entries.length - 1) ? 0 : -1;
  });
}

/** @param {number} at */
export const scrollToEntry = (at) => byId("entries").children[at]?.scrollIntoView({ block: "nearest" });

/** @param {Refused | undefined} refused */
export const entriesIn = (refused) => refused?.entries ?? (refused?.action == null ? [] : [refused.action]);

/**
 * @param {Refused} refused
 * @param {number} length Of the sheet, whose end is where a move may be missing.
 * @param {(mending: Mending) => void} mend
 */
export function remedies(refused, length, mend) {
  const small = { class: "button button--small" };
  const gap = refused.at_end ? length : refused.action;
  return [
    ...entriesIn(refused).map((at) =>
      button(`correct-${at}`, () => mend({ at, remove: 1 }), small, gettext("Correct %(number)s", { number: at + 1 }))),
    gap != null && button("missed", () => mend({ at: gap, remove: 0 }), small, gettext("Missed move")),
  ];
}

byId("entries").addEventListener("keydown", (event) => {
  const row = /** @type {Element} */ (event.target).closest("li");
  const next = { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector("button")?.focus();
});
