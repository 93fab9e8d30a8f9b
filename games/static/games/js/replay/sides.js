/** The sides of a game and their chances, as the chart and the story must both give them. */

import { teamName, who } from "../board/sentences.js";

/** @import { Game, Review, Viewpoint } from "./types.js" */

/** @param {Game} game */
export const sidesOf = (game) =>
  [...new Set(game.rules.sides)].map((side) => {
    const seat = game.rules.sides.indexOf(side);
    return { side, seat, name: game.rules.teams ? teamName(side) : who(seat, game) };
  });

/**
 * The side that is followed: that of the seat being watched, or the reader's, or the winner's.
 * @type {(game: Game, view: Viewpoint) => number}
 */
export const followedSide = (game, view) =>
  game.rules.sides[(typeof view === "number" ? view : game.own_seat) ?? game.verdict.winners[0] ?? 0];

/**
 * By move from the deal, and then by side. It is empty if the review has no chart.
 * @param {Review} review
 */
export const chancesIn = ({ win_chance: atDeal, moves }) =>
  atDeal ? [atDeal, ...moves.map((move) => move.win_chance)].map(apportioned) : [];

/**
 * Whole percentages that add up to 100: the largest remainders are rounded up.
 * A chance that comes to 0% or 100% is left as it was, so that it does not read as a certainty.
 * @param {number[]} chances
 */
function apportioned(chances) {
  const wholes = chances.map((chance) => Math.floor(chance * 100));
  const remainder = (/** @type {number} */ side) => chances[side] * 100 - wholes[side];
  const spare = wholes.reduce((left, whole) => left - whole, 100);
  const largest = [...chances.keys()].sort((a, b) => remainder(b) - remainder(a));
  for (const side of largest.slice(0, spare)) wholes[side]++;
  return wholes.map((whole, side) => (whole % 100 ? whole / 100 : chances[side]));
}
