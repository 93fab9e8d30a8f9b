/** Plain readings of a view. */

import { DAY } from "../lib/durations.js";

/** @import { Cast, Player, Position } from "../board/types.js" */
/** @import { View } from "./types.js" */

/** @param {Player | null} player */
export const isSomeone = (player) => player !== null && player.kind !== "bot";

/** @param {View} view */
export const byDays = (view) => (view.turn_seconds ?? 0) >= DAY;

/**
 * @param {View} view
 * @returns {Cast}
 */
export function castOf(view) {
  const { rules, seat: you, present, result } = view;
  const expected = !result && !byDays(view); // By days, being offline is not being away.
  const players = view.players.map((player, seat) => {
    const away = isSomeone(player) && !view.device_seats.includes(seat) && !present.includes(seat) && expected;
    return player && { ...player, away };
  });
  return { rules, players, you, verdict: result?.verdict };
}

/**
 * @param {View} view
 * @returns {Position}
 */
export function positionOf(view) {
  const { turn, counts, pond, books, scores, winners } = view;
  const hands = counts.map((_, seat) => (seat === view.seat ? view.hand : null));
  return { turn, counts, pond, books, scores, winners, hands };
}

/** @param {View} view */
export const hasBegun = (view) => view.status === "playing" || view.result !== null;

/** @param {View} view */
export const isMyTurn = (view) => view.turn === view.seat && Object.keys(view.legal).length > 0;

/**
 * The absent players whose seats this viewer may give to a bot.
 * @param {View} view
 */
export function absentees(view) {
  // On a shared device the command is always open, for passing that round.
  if (!view.can.includes("hand-over") || view.turn_seconds || view.paused) return [];
  return castOf(view).players.flatMap((player, seat) =>
    player?.away && !player.stand_in ? seat : [],
  );
}
