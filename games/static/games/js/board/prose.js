/** Sentences with their cards drawn as cards, and their players in their team's colour. */

import { emblemElement } from "../cards.js";
import { decoration, el, spoken } from "../lib/dom.js";
import { groupOf, rankOf } from "./groups.js";
import { nameOf } from "./sentences.js";

/** @import { Cast, Rules } from "./types.js" */

/** @typedef {{text?: string, seat?: number, card?: string}} Part Words, a player, or a card. */

/** Stands on both sides of a part's number. No translation has it, and names are kept out. */
const MARK = "\uE000";

/** @type {(parts: Part[], cast: Cast) => (Node | string)[]} */
export const drawn = (parts, cast) =>
  parts.map(({ text = "", seat, card }) => {
    if (seat !== undefined) return player(seat, cast);
    return card ? smallCard(card, text, cast.rules) : text;
  });

/**
 * Draws what `tell` says. It is given a cast whose names and cards are marks, so that they can be
 * found again in any language.
 * @param {(cast: Cast) => string} tell
 * @param {Cast} cast
 */
export function illustrated(tell, cast) {
  /** @type {Part[]} */
  const marked = [];
  const mark = (/** @type {Part} */ part) => MARK + (marked.push(part) - 1) + MARK;
  const { rules, verdict } = cast;
  const cards = Object.entries(rules.cards).map(([card, words]) => {
    const [name, short, phrase] = [words.name, words.short, words.phrase].map((text) =>
      mark({ card, text }),
    );
    return [card, { ...words, name, short, phrase }];
  });
  const groups = rules.groups.map((group) =>
    rules.ask === "rank" ? { ...group, name: mark({ card: group.id, text: group.name }) } : group,
  );
  const words = tell({
    ...cast,
    players: cast.players.map((each, seat) => each && { ...each, name: mark({ seat }) }),
    rules: { ...rules, cards: Object.fromEntries(cards), groups },
    verdict: verdict && { ...verdict, text: mark({ text: verdict.text }) },
  });
  return drawn(words.split(MARK).map((text, at) => (at % 2 ? marked[Number(text)] : { text })), cast);
}

/** @type {(seat: number, cast: Cast) => HTMLElement} */
function player(seat, cast) {
  const { teams, sides } = cast.rules;
  return el("bdi", { class: "named-player", "data-side": teams && sides[seat] }, nameOf(seat, cast));
}

/**
 * The stylesheet draws its face, which leaves the sentence whole for screen readers and search.
 * @param {string} code A card or a rank.
 * @param {string} text
 * @param {Rules} rules
 */
function smallCard(code, text, rules) {
  if (code.includes("-")) {
    return el("span", { class: "small-card" }, emblemElement(groupOf(rules, code).id), text);
  }
  const [rank, suit] = [rankOf(code), code[1]];
  if (suit && !"CDHS".includes(suit)) return el("span", { class: "small-card" }, text);
  const face = decoration(
    el("span", { class: "small-card", "data-rank": rank, "data-suit": suit }, suit && emblemElement(suit)),
  );
  // In French the 6s are "les 6", which the face already says.
  return el("span", { class: "named-card" }, face, suit || text === rank ? spoken(text) : text);
}
