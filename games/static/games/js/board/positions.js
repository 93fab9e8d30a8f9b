/** The positions between one event and the next. This only moves cards: it knows no rule. */

/** @import { GameEvent, Position } from "./types.js" */

/**
 * @param {Position} position
 * @param {number} seat
 * @param {string[] | null} cards Null for cards that cannot be seen.
 * @param {number} [count]
 * @returns {Position}
 */
export function withCards(position, seat, cards, count = cards?.length ?? 0) {
  return changed(position, seat, count, (hand) => [...hand, ...(cards ?? [])]);
}

/**
 * @param {Position} position
 * @param {number} seat
 * @param {string[]} cards
 * @returns {Position}
 */
export function withoutCards(position, seat, cards) {
  const kept = (/** @type {string[]} */ hand) => hand.filter((card) => !cards.includes(card));
  return changed(position, seat, -cards.length, kept);
}

/**
 * @param {Position} position
 * @param {number} seat
 * @param {number} gain
 * @param {(hand: string[]) => string[]} change
 */
function changed(position, seat, gain, change) {
  return {
    ...position,
    counts: position.counts.map((count, at) => (at === seat ? count + gain : count)),
    hands: position.hands.map((hand, at) => (at === seat && hand ? change(hand) : hand)),
  };
}

/** @param {GameEvent} event */
export const isMove = ({ type }) => type === "asked" || type === "claimed" || type === "passed";

/**
 * The latest ask, claim or pass, and all that followed from it.
 * @param {GameEvent[]} events
 */
export function lastMove(events) {
  return events.slice(Math.max(0, events.findLastIndex(isMove)));
}

/**
 * The latest so many moves, and all that followed from them, as far as the events reach.
 * @param {GameEvent[]} events
 * @param {number} count
 */
export function lastMoves(events, count) {
  const first = events.filter(isMove).slice(-count)[0];
  return first && count > 0 ? events.slice(events.indexOf(first)) : [];
}
