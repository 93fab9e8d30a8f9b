/** A view's latest events, cut into moves, with the position on each side of each event. */

import { isMove, withCards, withoutCards } from "../board/positions.js";
import { positionOf } from "../table/view.js";

/** @import { GameEvent, Position } from "../board/types.js" */
/** @import { View } from "../table/types.js" */

/**
 * @typedef {{event: GameEvent, before: Position, after: Position}} Step
 * @typedef {{number: number, steps: Step[]}} Move The deal is number 0.
 */

/**
 * @param {GameEvent[]} events They lead up to the view.
 * @param {View} view
 * @returns {Move[]}
 */
export function movesOf(events, view) {
  /** @type {Move[]} */
  const moves = [];
  /** @type {Step[]} */
  let steps = [];
  let after = positionOf(view);
  for (const event of [...events].reverse()) {
    const before = undone(after, event);
    steps.unshift({ event, before, after });
    after = before;
    if (!isMove(event) && event.type !== "dealt") continue;
    moves.unshift({ number: view.moves - moves.length, steps });
    steps = [];
  }
  return moves;
}

/** @type {(position: Position, event: GameEvent) => Position} */
function undone(position, event) {
  if (event.type === "asked") {
    return withCards(withoutCards(position, event.seat, event.cards), event.target, event.cards);
  }
  if (event.type === "drew") {
    const without = event.cards
      ? withoutCards(position, event.seat, event.cards)
      : withCards(position, event.seat, null, -event.count);
    return { ...without, pond: position.pond + event.count };
  }
  if (event.type !== "booked") return position;
  return { ...withCards(position, event.seat, event.cards), books: position.books.slice(0, -1) };
}
