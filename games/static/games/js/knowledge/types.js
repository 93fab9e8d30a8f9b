/** What the server says about what could be known. This module has no code. */

/** @import { Part } from "../board/prose.js" */
/** @import { GameEvent } from "../board/types.js" */

/**
 * @typedef {{subject: string, seat: number}} Cell A card or rank at a seat.
 *
 * @typedef {object} Row
 * @property {string} subject
 * @property {string} group
 * @property {number[]} chances By seat. Only what is proved is 0 or 1.
 * @property {number | null} pond
 *
 * @typedef {{seat: number | null, exact: boolean, rows: Row[]}} Known
 *
 * @typedef {object} Reasons
 * @property {"events" | "own_hand" | "no_cards" | "counting" | null} basis
 * @property {{move: number, event: GameEvent}[]} events
 * @property {number} [forgotten] How many more moves it rests on, which the log no longer has.
 * @property {string | null} [rule] What an ask implies, where the events rely on it.
 *
 * @typedef {{parts: {advice: Part[], reason: Part[]}, cell: Cell | null}} Hint
 */

export {};
