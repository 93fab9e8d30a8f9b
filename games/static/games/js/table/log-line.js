/** A move at a glance. The stylesheet draws its words, which leaves an entry's text as its sentence. */

import { groupOf, rankOf } from "../board/groups.js";
import { icon } from "../board/icons.js";
import { seatName } from "../board/names.js";
import { claimOutcome, who } from "../board/sentences.js";
import { emblemElement } from "../cards.js";
import { decoration, el } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";

/** @import { Asked, Booked, Cast, Claimed, Drew, Passed, Rules } from "../board/types.js" */

/** @type {(text: string, ...pictures: Element[]) => HTMLElement} */
const note = (text, ...pictures) => el("span", { class: "log__note", "data-text": text }, ...pictures);

/** @type {(seat: number, cast: Cast) => HTMLElement} */
function player(seat, cast) {
  const cut = seatName(seat, cast).querySelector(".short-name");
  const look = { class: "log__player named-player", "data-side": cast.rules.teams && cast.rules.sides[seat] };
  return el("bdi", { ...look, "data-text": !cut && who(seat, cast) }, cut);
}

/**
 * @param {string} code A card, a rank or a group.
 * @param {Rules} rules
 * @param {"name" | "short"} [form] Of a card that has no suit.
 */
export function face(code, rules, form = "name") {
  const suit = /^.[CDHS]$/.test(code) && code[1];
  const text = suit || code.length === 1 ? rankOf(code) : rules.cards[code]?.[form] ?? groupOf(rules, code).name;
  return el("span", { class: "small-card", "data-rank": text, "data-suit": suit }, suit && emblemElement(suit));
}

/** @type {(event: Asked | Claimed | Passed, cast: Cast) => HTMLElement} */
export function line(event, cast) {
  const parts = [player(event.seat, cast)];
  if (event.type === "claimed") parts.push(face(event.group, cast.rules), note(claimOutcome(event)));
  else parts.push(note("→"), player(event.target, cast));
  if (event.type === "passed") parts.push(note(gettext("turn passed")));
  if (event.type === "asked") parts.push(face(event.wanted, cast.rules));
  if (event.type === "asked" && event.cards.length > 1) parts.push(note(`×${event.cards.length}`));
  const helper = event.made_by && event.made_by !== "replay" && icon(event.made_by === "bot" ? "bot" : "clock");
  return decoration(el("span", { class: "log__line" }, ...parts, helper));
}

/**
 * A draw or a book, which joins the line of the ask that led to it.
 * @type {(event: Drew | Booked, cast: Cast) => HTMLElement}
 */
export function afterwards(event, { rules }) {
  if (event.type === "booked") {
    return note("★", event.group.length === 1 ? face(event.group, rules) : emblemElement(event.group));
  }
  return event.cards?.length === 1 ? note("+", face(event.cards[0], rules)) : note(`+${event.count}`);
}
