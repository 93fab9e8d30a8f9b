/** Why a square of the grid says what it does: its proof, or the asks behind its figure. */

import { drawn, illustrated } from "../board/prose.js";
import { sentence } from "../board/sentences.js";
import { el } from "../lib/dom.js";
import { ngettext } from "../lib/messages.js";
import { bothChances, forgottenMoves, grounds, moveName } from "./words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Sheet } from "./grid.js" */
/** @import { Cell, Evidence, Reasons } from "./types.js" */

/** A proof is shown whole. Of the asks behind a figure, the earlier ones are folded away. */
const ASKS_SHOWN = 4;

/**
 * A sentence that follows the square's statement, and then the evidence.
 * @type {(reasons: Reasons, cell: Cell, sheet: Sheet) => Child[]}
 */
export function explanation(reasons, cell, sheet) {
  const { basis, reading, rule } = reasons;
  if (!reading) {
    return [
      grounds(basis, cell, sheet.known.seat, sheet.cast),
      list(steps(reasons, sheet)),
      rule && el("p", { class: "muted" }, rule),
    ];
  }
  const asks = steps(reading, sheet);
  const earlier = asks.length > ASKS_SHOWN + 1 ? asks.splice(0, asks.length - ASKS_SHOWN) : [];
  const count = reading.events.length + (reading.forgotten ?? 0) - ASKS_SHOWN;
  const fold = ngettext("%(count)s earlier ask", "%(count)s earlier asks", count);
  return [
    bothChances(reading),
    el("p", {}, ...drawn(reading.parts, sheet.cast)),
    earlier.length > 0 && el("details", { class: "disclosure" }, el("summary", {}, fold), list(earlier)),
    list(asks),
  ];
}

/** @param {HTMLElement[]} items */
const list = (items) => items.length > 0 && el("ol", { class: "plain-list" }, ...items);

/** @type {(evidence: Evidence, sheet: Sheet) => HTMLElement[]} */
function steps({ events, forgotten }, { cast, moveLink }) {
  const items = events.map(({ move, event }) =>
    el(
      "li",
      {},
      moveLink?.(move) ?? el("b", {}, moveName(move)),
      el("span", {}, ...illustrated((marked) => sentence(event, marked), cast)),
    ),
  );
  return forgotten ? [el("li", {}, forgottenMoves(forgotten)), ...items] : items;
}
