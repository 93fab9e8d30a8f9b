/** What the recorder keeps, and what the server tells it. This module has no code. */

/** @import { Book, Rules } from "../board/types.js" */

/**
 * @typedef {Record<string, number>} Holders A seat for each card.
 * @typedef {{type: "ask", seat: number, target: number, card: string, hit: boolean}} Ask
 * @typedef {{type: "claim", seat: number, holders: Holders, actual?: Holders}} Claim
 * @typedef {Ask | Claim} Entry
 * @typedef {{at: number, remove: number, put: Entry[]}} Change A splice of the entries.
 * @typedef {{name: string, member?: number}} Player
 * @typedef {string | number | boolean} OptionValue
 *
 * @typedef {object} Club
 * @property {string} id
 * @property {string} name
 *
 * @typedef {object} LineUp
 * @property {string} variant
 * @property {Record<string, OptionValue>} options
 * @property {Player[]} players
 * @property {Club | null} club
 *
 * @typedef {LineUp & {
 *   id: string, begun: number, entries: Entry[], held: Holders, undo: Change[], redo: Change[],
 * }} Draft A game that is not saved yet. `held` is who had the cards still in play at the end.
 *
 * @typedef {object} Variant
 * @property {string} name
 * @property {number} usual_seats
 * @property {Record<string, number[]>} sides By the number of seats.
 * @property {{name: string, label: string, choices: {value: OptionValue, label: string}[]}[]} options
 * @property {Rules} rules
 *
 * @typedef {object} Checked A sheet that can be true.
 * @property {boolean} finished
 * @property {number[]} on_turn
 * @property {Book[]} books
 * @property {number[]} scores
 * @property {Holders} placed Deduced, so it would help the players: only for the end.
 *
 * @typedef {object} Refused
 * @property {string} code
 * @property {string} detail
 * @property {number | null} [action]
 * @property {number[]} [entries]
 * @property {boolean} [at_end]
 * @property {number} [seat]
 */

export {};
