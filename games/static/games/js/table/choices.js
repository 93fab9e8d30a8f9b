/** The buttons from which a move is chosen. */

import { decoration, el } from "../lib/dom.js";
import { groupLabel, groupOf } from "../board/groups.js";
import { icon } from "../board/icons.js";
import { seatName } from "../board/names.js";
import { avatar } from "../board/seat.js";
import { capitalised, cardCount, nameOf, wantedPhrase, who } from "../board/sentences.js";
import { cardElement } from "../cards.js";
import { gettext } from "../lib/messages.js";
import { button } from "./page.js";

/** @import { Cast, Group } from "../board/types.js" */
/** @import { Ask } from "./prepared.js" */
/** @import { View } from "./types.js" */

/**
 * @param {string} kind
 * @param {HTMLElement[]} buttons
 */
export function row(kind, buttons) {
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
 * @param {string[]} askable
 * @param {(card: string) => void} choose
 */
export function cardChoices(group, { rules, hand }, askable, choose) {
  const buttons = group.cards.map((card) => {
    const yours = hand.includes(card);
    const open = askable.includes(card);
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
 * @param {number[] | null} counts Null while they keep changing, which would redraw the buttons.
 * @param {(name: string) => string} describe The whole move, for a screen reader.
 * @param {(seat: number) => void} choose
 */
export function playerChoices(seats, cast, counts, describe, choose) {
  // In the order that they sit, from the left.
  const { length } = cast.players;
  const place = (/** @type {number} */ seat) => (seat - (cast.you ?? 0) + length) % length;
  const buttons = [...seats].sort((a, b) => place(a) - place(b)).map((seat) => {
    const name = who(seat, cast);
    const label = counts ? `${describe(name)} (${cardCount(counts[seat])})` : describe(name);
    const attributes = { class: "choice choice--player", "aria-label": label };
    return button(`seat-${seat}`, () => choose(seat), attributes,
      avatar(seat, cast), seats.length === 1 ? el("bdi", {}, describe(name)) : seatName(seat, cast));
  });
  return row("players", buttons);
}

/**
 * An ask in words: one to make now, or one for the player's next turn.
 * @type {(name: string, wanted: string, cast: Pick<Cast, "rules">, now: boolean) => string}
 */
export function askInWords(name, wanted, { rules }, now) {
  const phrase = wantedPhrase(wanted, rules);
  const values = { name, ranks: phrase, card: phrase };
  if (rules.ask === "rank") {
    return now ? gettext("Ask %(name)s for %(ranks)s", values) : gettext("Next, ask %(name)s for %(ranks)s", values);
  }
  return now ? gettext("Ask %(name)s for %(card)s", values) : gettext("Next, ask %(name)s for %(card)s", values);
}

/**
 * A prepared ask, with the way to take it back. It is a button only once it can be made.
 * @param {Ask} ask
 * @param {Cast} cast
 * @param {(() => void) | null} make
 * @param {() => void} drop
 */
export function preparedChoices({ wanted, target }, cast, make, drop) {
  const { rules } = cast;
  const picture = rules.ask === "rank" ? groupLabel(groupOf(rules, wanted)) : decoration(cardElement(wanted));
  const words = el("span", { class: "prepared__words" }, askInWords(nameOf(target, cast), wanted, cast, Boolean(make)));
  const parts = [picture, words, avatar(target, cast)];
  const label = gettext("Drop the prepared ask");
  return [
    make ? button("prepared", make, { class: "choice prepared" }, ...parts) : el("p", { class: "prepared" }, ...parts),
    button("drop", drop, { class: "button button--icon button--on-felt", "aria-label": label, title: label }, icon("cross")),
  ];
}
