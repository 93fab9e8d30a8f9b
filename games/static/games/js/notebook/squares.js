/** The notebook's squares: a row for each other player, and a column for each card or rank. */

import { groupOf } from "../board/groups.js";
import { seatName } from "../board/names.js";
import { decoration, el, spoken } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { face } from "../table/log-line.js";
import { castOf } from "../table/view.js";

/** @import { View } from "../table/types.js" */

/** @type {Record<string, [number, number]>} Rows down, and columns across. */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Its squares are blank. Tab stops at one of them, and the arrow keys reach the rest.
 * @param {string[]} subjects
 * @param {View} view
 * @param {(subject: string, holder: number) => void} tapped
 */
export function squares(subjects, view, tapped) {
  const { rules } = view;
  const others = rules.sides.slice(1).map((_, at) => ((view.seat ?? 0) + 1 + at) % rules.sides.length);
  const grid = others.map((holder) => subjects.map((subject) => el("button", {
    type: "button", tabindex: -1, "data-key": `${subject}@${holder}`, onclick: () => tapped(subject, holder),
  })));
  grid[0][0].tabIndex = 0;
  grid.forEach((row, down) => row.forEach((square, across) => {
    square.addEventListener("focus", () => {
      for (const each of grid.flat()) each.tabIndex = each === square ? 0 : -1;
    });
    square.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
      grid[down + step[0]]?.[across + step[1]]?.focus();
      event.preventDefault();
    });
  }));
  const columns = subjects.map((subject) => el("th", { scope: "col", "data-subject": subject },
    decoration(face(subject, rules, "short")),
    spoken(rules.cards[subject]?.name ?? groupOf(rules, subject).name),
    el("span", { class: "notebook__own" }, spoken(gettext("yours")))));
  const rows = others.map((seat, at) => el("tr", {},
    el("th", { scope: "row", class: "named-player", "data-side": rules.teams && rules.sides[seat] },
      seatName(seat, castOf(view))),
    ...grid[at].map((square) => el("td", {}, square))));
  return el("table", { class: "notebook__grid", role: "grid", "aria-label": gettext("Who has what") },
    el("thead", {}, el("tr", {}, el("td"), ...columns)), el("tbody", {}, ...rows));
}
