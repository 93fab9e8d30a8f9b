/** The fixed parts of the grid: its headings, its squares and its key. */

import { rankCard } from "../board/centre.js";
import { decoration, el, spoken } from "../lib/dom.js";
import { groupOf } from "../board/groups.js";
import { icon } from "../board/icons.js";
import { seatName } from "../board/names.js";
import { who } from "../board/sentences.js";
import { cardElement, emblemElement } from "../cards.js";
import { gettext } from "../lib/messages.js";
import { percent } from "./words.js";

/** @import { Cast } from "../board/types.js" */
/** @import { Known } from "./types.js" */

/**
 * @param {Known} known
 * @param {Cast} cast
 */
export function head(known, cast) {
  const { sides, teams, ask } = cast.rules;
  const players = sides.map((side, seat) => {
    const traits = {
      "data-team": teams && String(side),
      class: seat === known.seat && "is-viewer",
    };
    const name = who(seat, cast);
    return el("th", { scope: "col", title: name, ...traits }, seatName(seat, cast));
  });
  const pond = known.rows[0]?.pond != null && el("th", { scope: "col" }, el("span", {}, gettext("Pond")));
  const subject = spoken(ask === "rank" ? gettext("rank") : gettext("card"));
  return el("thead", {}, el("tr", {}, el("th", { scope: "col" }, subject), ...players, pond));
}

/**
 * @param {boolean} exact
 * @param {boolean} likely
 * @param {boolean} marksTruth
 */
export function key(exact, likely, marksTruth) {
  const sample = (/** @type {number} */ chance) => decoration(paint(el("span"), chance));
  const basis = likely
    ? gettext("Chances go by how people usually ask, and a bluff can fool them.")
    : !exact && gettext("Chances are close estimates.");
  return [
    el("span", {}, sample(1), gettext("certain")),
    el("span", {}, sample(0), gettext("ruled out")),
    marksTruth && el("span", {}, el("span", { class: "square is-true" }), gettext("really there")),
    el("span", {}, basis, " ", gettext("Tap a square to see why.")),
  ];
}

/**
 * @param {HTMLElement} square
 * @param {number} chance
 */
export function paint(square, chance) {
  const proved = chance === 0 || chance === 1;
  square.classList.add("square", chance === 1 ? "is-certain" : proved ? "is-out" : "is-open");
  square.style.setProperty("--chance", String(chance));
  square.append(proved ? icon(chance ? "tick" : "cross") : percent(chance));
  return square;
}

/**
 * @param {string} subject
 * @param {Cast} cast
 */
export function subjectLabel(subject, { rules }) {
  const card = rules.cards[subject];
  if (!card) return [rankCard(subject), spoken(groupOf(rules, subject).name)];
  if (!subject.includes("-")) {
    return [el("span", { class: "card-corner" }, cardElement(subject, rules))];
  }
  const title = el(
    "span",
    { class: "known__person" },
    emblemElement(groupOf(rules, subject).id),
    card.short,
  );
  return [decoration(title), spoken(card.name)];
}
