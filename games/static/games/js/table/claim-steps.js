/** What the claim sheet shows at each of its steps. */

import { decoration, el, spoken } from "../lib/dom.js";
import { icon } from "../board/icons.js";
import { seatName } from "../board/names.js";
import { avatar } from "../board/seat.js";
import { capitalised, cardCount, claimOutcome, nameOf } from "../board/sentences.js";
import { cardElement } from "../cards.js";
import { gettext, withElements } from "../lib/messages.js";
import { castOf } from "./view.js";

/** @import { Cast, Claimed, Group } from "../board/types.js" */
/** @import { Kind } from "../notebook/marks.js" */
/** @import { View } from "./types.js" */

/** @typedef {(card: string, seat: number) => Kind} Noted What the player's notebook says. */

const NOTED = {
  has: gettext("your note: has"),
  has_not: gettext("your note: has not"),
  maybe: gettext("your note: maybe"),
};

/**
 * A row for each card: yours, or a choice of players.
 * @param {Group} group
 * @param {Record<string, number>} holders
 * @param {number[]} seats
 * @param {Cast} cast
 * @param {(card: string, seat: number) => void} name
 * @param {string[]} [hand]
 * @param {Noted} [noted]
 */
export function holderRows(group, holders, seats, cast, name, hand = [], noted = () => null) {
  const sign = (/** @type {Kind} */ mark) => mark && el("span", { "data-mark": mark }, spoken(` (${NOTED[mark]})`));
  const option = (/** @type {string} */ card, /** @type {number} */ seat) =>
    el(
      "label",
      {},
      el("input", {
        type: "radio", name: card, value: seat, "data-key": `${card}-${seat}`,
        checked: holders[card] === seat, onchange: () => name(card, seat),
      }),
      seatName(seat, cast),
      sign(noted(card, seat)),
    );
  const rows = group.cards.map((card) => {
    const question = gettext("Who has %(card)s?", { card: cast.rules.cards[card].phrase });
    const answers = hand.includes(card)
      ? el("p", { class: "claim-row__own" }, icon("tick"), gettext("You have it"))
      : el("div", { class: "segmented", role: "radiogroup", "aria-label": question },
          ...seats.map((seat) => option(card, seat)));
    return el("div", { class: "claim-row" }, cardElement(card, cast.rules), answers);
  });
  return el("div", {}, ...rows);
}

/**
 * @param {number[]} teammates
 * @param {View} view
 */
export function handSizes(teammates, view) {
  const cast = castOf(view);
  const sizes = teammates.map((seat) => {
    const values = { name: seatName(seat, cast), text: cardCount(view.counts[seat]) };
    return el("li", {}, ...withElements(gettext("%(name)s: %(text)s"), values));
  });
  return el("ul", { class: "claim__sizes plain-list muted small" }, ...sizes);
}

/**
 * Reminds the player of each card that they have marked as an opponent's.
 * @param {Group} group
 * @param {View} view
 * @param {Noted} noted
 */
export function notesAgainst({ cards }, view, noted) {
  const { sides, cards: words } = view.rules;
  const said = cards.filter((card) => !view.hand.includes(card)).flatMap((card) =>
    sides.flatMap((side, seat) => side === sides[view.seat ?? 0] || noted(card, seat) !== "has"
      ? []
      : gettext("You noted that %(name)s has %(card)s.", { name: nameOf(seat, view), card: words[card].phrase })));
  return said.length > 0 && el("p", { class: "notice notice--warning" }, said.join(" "));
}

/**
 * Cards laid out in front of the players who are said to have them.
 * @param {Group} group
 * @param {Record<string, number>} holders
 * @param {Cast} cast
 */
export function wholeClaim({ cards }, holders, cast) {
  const seats = [...new Set(cards.map((card) => holders[card]))];
  const rows = seats.map((seat) =>
    el(
      "li",
      {},
      avatar(seat, cast),
      el("bdi", {}, seat === cast.you
        // Translators: pictures of the cards follow.
        ? gettext("You have")
        : gettext("%(name)s has", { name: nameOf(seat, cast) })),
      el("span", { class: "card-fan" },
        ...cards.filter((card) => holders[card] === seat).map((card) => cardElement(card, cast.rules))),
    ),
  );
  return el("ul", { class: "claim-whole plain-list" }, ...rows);
}

/**
 * Who really held each card, beside who was named.
 * @param {Group} group
 * @param {Claimed} event
 * @param {Cast} cast
 */
export function claimResult({ cards }, event, cast) {
  const rows = cards.map((card) => {
    const [named, actual] = [event.named[card], event.actual[card]];
    const right = named === actual;
    const truth = actual === cast.you
      ? gettext("You had it")
      : gettext("%(name)s had it", { name: nameOf(actual, cast) });
    const said = named === cast.you
      ? gettext("You said you")
      : gettext("You said %(name)s", { name: nameOf(named, cast) });
    return el(
      "li",
      { class: "claim-row" },
      decoration(cardElement(card)),
      el(
        "p",
        {},
        spoken(`${capitalised(cast.rules.cards[card].name)}: `),
        el("b", {}, truth),
        !right && el("small", {}, " ", said),
      ),
      el("span", { class: right ? "good" : "bad" }, icon(right ? "tick" : "cross")),
    );
  });
  const tone = event.outcome === "right" ? "success" : event.team === null ? "warning" : "error";
  return [
    el("p", { class: `notice notice--${tone}` }, el("b", {}, claimOutcome(event))),
    el("ul", { class: "claim-result plain-list" }, ...rows),
  ];
}
