/** A square of the grid in words. */

import { groupOf } from "../board/groups.js";
import { capitalised, who, whom } from "../board/sentences.js";
import { ngettext } from "../lib/messages.js";

/** @import { Cast } from "../board/types.js" */
/** @import { Cell, Reasons } from "./types.js" */

/**
 * What is not proved never reads as 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

/**
 * @param {Cell} cell
 * @param {number} chance
 * @param {Cast} cast
 */
export function statement({ subject, seat }, chance, cast) {
  const { rules } = cast;
  const { member } = groupOf(rules, subject);
  const thing = rules.cards[subject]?.phrase ?? `${/^[a8]/.test(member) ? "an" : "a"} ${member}`;
  const has = seat === cast.you ? "have" : "has";
  if (chance === 1) return `${who(seat, cast)} certainly ${has} ${thing}.`;
  if (chance === 0) return `${who(seat, cast)} cannot have ${thing}.`;
  return `The chance that ${whom(seat, cast)} ${has} ${thing} is ${percent(chance)}.`;
}

/**
 * @param {Reasons["basis"]} basis
 * @param {Cell} cell
 * @param {number | null} viewer
 * @param {Cast} cast
 */
export function grounds(basis, cell, viewer, cast) {
  const own = viewer === cast.you ? "your" : `${who(viewer ?? 0, cast)}’s`;
  switch (basis) {
    case "own_hand":
      return `A look at ${own} own hand shows it.`;
    case "no_cards":
      return `${who(cell.seat, cast)} ran out of cards.`;
    case "counting":
      return viewer === null
        ? "The number of cards in each hand leaves no other way."
        : capitalised(`${own} own cards and the size of each hand leave no other way.`);
    case "events":
      return "This is how to tell:";
    default:
      return "Nothing proves it either way yet.";
  }
}

/** @param {number} count */
export const forgottenMoves = (count) =>
  ngettext(
    "An earlier move, which this table’s log no longer shows.",
    "%(count)s earlier moves, which this table’s log no longer shows.",
    count,
  );
