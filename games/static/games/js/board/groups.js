/** Groups of cards (a rank, a family, a set of six), and their short labels. */

import { emblemElement } from "../cards.js";
import { el } from "../lib/dom.js";
import { pgettext } from "../lib/messages.js";

/** @import { Group, Rules } from "./types.js" */

/**
 * @param {Rules} rules
 * @param {string} id A group's id, or one of its cards.
 */
export function groupOf(rules, id) {
  const group = rules.groups.find((each) => each.id === id || each.cards.includes(id));
  if (!group) throw new Error(`${id} is not in the deck.`);
  return group;
}

/**
 * A hand split into its groups, all in the deck's order.
 * @param {Rules} rules
 * @param {string[]} hand
 */
export function grouped(rules, hand) {
  return rules.groups
    .map((group) => ({ group, cards: group.cards.filter((card) => hand.includes(card)) }))
    .filter(({ cards }) => cards.length > 0);
}

/** @type {Record<string, string>} */
const INDICES = {
  T: "10",
  J: pgettext("card index", "J"),
  Q: pgettext("card index", "Q"),
  K: pgettext("card index", "K"),
  A: pgettext("card index", "A"),
};

/**
 * A rank as a card's corner shows it: "7", "10", "K".
 * @param {string} code A card or a rank.
 */
export const rankOf = (code) => INDICES[code[0]] ?? code[0];

/**
 * A group at a glance: "K", a club with "2–7", or a family's emblem. It is decoration: give the
 * group's name in words too.
 * @param {Group} group
 */
export function groupLabel(group) {
  const label = el("span", { class: "group-label", "aria-hidden": "true" });
  const first = group.cards[0];
  const last = group.cards[group.cards.length - 1];
  if (first.includes("-")) {
    label.append(emblemElement(group.id));
  } else if (group.cards.every((card) => card[1] === first[1])) {
    label.dataset.suit = first[1];
    label.append(emblemElement(first[1]), `${rankOf(first)}–${rankOf(last)}`);
  } else {
    label.append(first[0] === last[0] ? rankOf(first) : `${rankOf(first)}★`);
  }
  return label;
}
