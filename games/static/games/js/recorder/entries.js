/** Readings of a sheet's entries. They only suggest the next tap: the server alone judges a sheet. */

import { groupOf } from "../board/groups.js";
import { sentence, nameOf } from "../board/sentences.js";
import { gettext } from "../lib/messages.js";

/** @import { Cast } from "../board/types.js" */
/** @import { Draft, Entry, Holders } from "./types.js" */

/** @param {Entry} entry */
export const cardsOf = (entry) => (entry.type === "ask" ? [entry.card] : Object.keys(entry.holders));

/** @param {Entry[]} entries */
export const claimedCards = (entries) => entries.flatMap((entry) => (entry.type === "claim" ? cardsOf(entry) : []));

/** @type {(entries: Entry[]) => Holders} Who was last handed each card. */
export const lastHandedTo = (entries) =>
  Object.fromEntries(entries.flatMap((entry) => (entry.type === "ask" && entry.hit ? [[entry.card, entry.seat]] : [])));

/** @type {(entries: Entry[], options: Draft["options"]) => number | null} */
export function likelyMover(entries, options) {
  const last = entries.findLast(({ type }) => type === "ask" || !options.claim_anytime);
  if (!last) return null;
  return last.type === "ask" && !last.hit ? last.target : last.seat;
}

/** @type {(seat: number, cast: Cast, allies: boolean) => number[]} That seat's team, or the other. */
export const team = (seat, { rules: { sides } }, allies) =>
  [...sides.keys()].filter((other) => (sides[other] === sides[seat]) === allies);

/** @type {(entry: Entry, cast: Cast) => string} */
export function inWords(entry, cast) {
  const { seat } = entry;
  if (entry.type === "ask") {
    const { target, card, hit } = entry;
    return sentence({ type: "asked", seat, target, wanted: card, cards: hit ? [card] : [] }, cast);
  }
  const values = { name: nameOf(seat, cast), set: groupOf(cast.rules, cardsOf(entry)[0]).phrase };
  return [gettext("%(name)s claimed %(set)s.", values), entry.actual ? gettext("Wrong!") : gettext("Right!")].join(" ");
}

/**
 * A draft as a score sheet.
 * @param {Draft} draft
 * @param {boolean} atEnd With the cards that are still held.
 */
export function sheetOf({ variant, options, players, entries, held }, atEnd) {
  const gone = claimedCards(entries);
  const inPlay = atEnd ? Object.keys(held).filter((card) => !gone.includes(card)) : [];
  const hands = players.map((_, seat) => inPlay.filter((card) => held[card] === seat));
  return { variant, options, seats: players.length, players, actions: entries, hands_at_end: hands };
}

/** @typedef {ReturnType<typeof sheetOf>} Sheet */
