/** A square of the grid in words. */

import { groupOf } from "../board/groups.js";
import { nameOf } from "../board/sentences.js";
import { formatNumber, gettext, ngettext } from "../lib/messages.js";

/** @import { Cast } from "../board/types.js" */
/** @import { Cell, Reading, Reasons } from "./types.js" */

/**
 * What is not proved never reads as 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const written = (/** @type {number} */ whole) => formatNumber(whole / 100, { style: "percent" });
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return `<${written(1)}`;
  return whole === 100 && chance < 1 ? `>${written(99)}` : written(whole);
}

/**
 * @param {Cell} cell
 * @param {number} chance
 * @param {Cast} cast
 */
export function statement({ subject, seat }, chance, cast) {
  const { rules } = cast;
  const card = rules.cards[subject]?.phrase ?? groupOf(rules, subject).one ?? "";
  const values = { name: nameOf(seat, cast), card, percent: percent(chance) };
  if (seat === cast.you) {
    if (chance === 1) return gettext("You certainly have %(card)s.", values);
    if (chance === 0) return gettext("You cannot have %(card)s.", values);
    return gettext("The chance that you have %(card)s is %(percent)s.", values);
  }
  if (chance === 1) return gettext("%(name)s certainly has %(card)s.", values);
  if (chance === 0) return gettext("%(name)s cannot have %(card)s.", values);
  return gettext("The chance that %(name)s has %(card)s is %(percent)s.", values);
}

/**
 * @param {Reasons["basis"]} basis
 * @param {Cell} cell
 * @param {number | null} viewer
 * @param {Cast} cast
 */
export function grounds(basis, cell, viewer, cast) {
  const [mine, name] = [viewer === cast.you, nameOf(viewer ?? 0, cast)];
  switch (basis) {
    case "own_hand":
      if (mine) return gettext("A look at your own hand shows it.");
      return gettext("A look at %(name)s’s own hand shows it.", { name });
    case "no_cards":
      if (cell.seat === cast.you) return gettext("You ran out of cards.");
      return gettext("%(name)s ran out of cards.", { name: nameOf(cell.seat, cast) });
    case "counting":
      if (viewer === null) return gettext("The number of cards in each hand leaves no other way.");
      if (mine) return gettext("Your own cards and the size of each hand leave no other way.");
      return gettext("%(name)s’s own cards and the size of each hand leave no other way.", { name });
    case "events":
      return gettext("This is how to tell:");
    default:
      return gettext("Nothing proves it either way yet.");
  }
}

/** @param {Reading} reading */
export function bothChances({ chance, likely }) {
  const values = { proved: percent(chance), likely: percent(likely) };
  if (values.proved === values.likely) return gettext("Nothing proves it either way yet.");
  return gettext("Proofs alone give %(proved)s, and the way people have asked makes it %(likely)s.", values);
}

/** @param {number} number */
export const moveName = (number) => gettext("Move %(number)s", { number });

/** @param {number} count */
export const forgottenMoves = (count) =>
  ngettext(
    "An earlier move, which this table’s log no longer shows.",
    "%(count)s earlier moves, which this table’s log no longer shows.",
    count,
  );
