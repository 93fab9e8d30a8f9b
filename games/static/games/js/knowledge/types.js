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
 * @property {number[]} likely The same, once the asks are read as people's habits.
 * @property {number | null} likely_pond
 *
 * @typedef {{seat: number | null, exact: boolean, rows: Row[]}} Known
 *
 * @typedef {object} Evidence
 * @property {{move: number, event: GameEvent}[]} events
 * @property {number} [forgotten] How many more moves it rests on, which the log no longer has.
 *
 * @typedef {Evidence & {chance: number, likely: number, parts: Part[]}} Reading
 *
 * @typedef {object} Grounds
 * @property {"events" | "own_hand" | "no_cards" | "counting" | null} basis
 * @property {string | null} [rule] What an ask implies, where the events rely on it.
 * @property {Reading} [reading] Of a square that is not proved.
 *
 * @typedef {Evidence & Grounds} Reasons
 *
 * @typedef {{parts: {advice: Part[], reason: Part[]}, cell: Cell | null}} Hint
 */

export {};
