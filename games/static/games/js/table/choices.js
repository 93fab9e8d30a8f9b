/** The buttons from which a move is chosen. */

import { el } from "../lib/dom.js";
import { groupLabel } from "../board/groups.js";
import { seatName } from "../board/names.js";
import { avatar } from "../board/seat.js";
import { capitalised, cardCount, who } from "../board/sentences.js";
import { cardElement } from "../cards.js";
import { gettext } from "../lib/messages.js";
import { button } from "./page.js";

/** @import { Cast, Group } from "../board/types.js" */
/** @import { View } from "./types.js" */

/**
 * @param {string} kind
 * @param {HTMLElement[]} buttons
 */
function row(kind, buttons) {
  const choices = el("div", { class: `choices choices--${kind}`, "data-count": buttons.length });
  choices.append(...buttons);
  return choices;
}

/**
 * @param {Group} group
 * @param {string | number} cards How many of it are held, or their names.
 */
export function heldLabel({ name }, cards) {
  const group = capitalised(name);
  if (!cards) return gettext("%(group)s: you hold none", { group });
  return gettext("%(group)s: you hold %(cards)s", { group, cards });
}

/**
 * @param {Group[]} groups
 * @param {string[]} hand
 * @param {(id: string) => void} choose
 */
export function groupChoices(groups, hand, choose) {
  const buttons = groups.map((group) => {
    const held = group.cards.filter((card) => hand.includes(card)).length;
    const label = heldLabel(group, held);
    const dots = group.cards.map((_, at) => el("i", { class: at < held && "is-held" }));
    const attributes = { class: "choice choice--set", "aria-label": label, title: label };
    return button(`group-${group.id}`, () => choose(group.id), attributes,
      groupLabel(group), el("span", { class: "choice__dots" }, ...dots));
  });
  return row("sets", buttons);
}

/**
 * A group's cards in their usual places, with those that cannot be asked for greyed out.
 * @param {Group} group
 * @param {View} view
 * @param {(card: string) => void} choose
 */
export function cardChoices(group, { rules, hand, legal }, choose) {
  const buttons = group.cards.map((card) => {
    const yours = hand.includes(card);
    const open = legal.ask?.wanted.includes(card) ?? false;
    const name = capitalised(rules.cards[card].name);
    const [own, tag] = open
      ? [gettext("%(card)s, yours: a bluff", { card: name }), gettext("bluff")]
      : [gettext("%(card)s, yours", { card: name }), gettext("yours")];
    const label = yours ? own : name;
    const attributes = { class: "choice choice--card", "aria-label": label, disabled: !open };
    return button(`card-${card}`, () => choose(card), attributes,
      cardElement(card, rules), yours && el("span", { class: "choice__tag" }, tag));
  });
  return row("cards", buttons);
}

/**
 * @param {number[]} seats
 * @param {Cast} cast
 * @param {number[]} counts
 * @param {(name: string) => string} describe The whole move, for a screen reader.
 * @param {(seat: number) => void} choose
 */
export function playerChoices(seats, cast, counts, describe, choose) {
  // In the order that they sit, from the left.
  const place = (/** @type {number} */ seat) =>
    (seat - (cast.you ?? 0) + counts.length) % counts.length;
  const buttons = [...seats].sort((a, b) => place(a) - place(b)).map((seat) => {
    const name = who(seat, cast);
    const label = `${describe(name)} (${cardCount(counts[seat])})`;
    const attributes = { class: "choice choice--player", "aria-label": label };
    return button(`seat-${seat}`, () => choose(seat), attributes,
      avatar(seat, cast), seats.length === 1 ? el("bdi", {}, describe(name)) : seatName(seat, cast));
  });
  return row("players", buttons);
}
