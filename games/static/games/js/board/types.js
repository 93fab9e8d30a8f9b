/** What a board is drawn from. This module has no code. */

/** @import * as Wire from "../lib/wire.js" */

/**
 * @typedef {Wire.Book} Book
 * @typedef {Wire.Group} Group
 * @typedef {Wire.Rules} Rules
 * @typedef {Wire.Verdict} Verdict The result in the server's words. Pages never reword it.
 * @typedef {Wire.Named & Partial<Wire.SeatedPlayer> & {away?: boolean}} Player
 *
 * @typedef {object} Position
 * @property {number | null} turn
 * @property {number[]} counts
 * @property {number} pond
 * @property {Book[]} books
 * @property {number[]} scores
 * @property {number[]} winners
 * @property {(string[] | null)[]} hands By seat; null for a hand that is face down.
 *
 * @typedef {object} Cast Who is playing what, which is all that a sentence needs.
 * @property {Rules} rules
 * @property {(Player | null)[]} players
 * @property {number | null} [you] The seat that is called "you".
 * @property {Verdict} [verdict] Once the game is over.
 */

/**
 * @template {Wire.Event["type"]} Type
 * @template {keyof Wire.Event} Fields
 * @typedef {{type: Type} & Required<Pick<Wire.Event, Fields>>} Of
 */

/**
 * @typedef {Pick<Wire.Event, "made_by">} Move
 * @typedef {Of<"dealt", "first" | "counts" | "pond" | "hands">} Dealt
 * @typedef {Move & Of<"asked", "seat" | "target" | "wanted"> & {cards: string[]}} Asked
 * @typedef {Of<"drew", "seat" | "reason" | "count" | "lucky" | "cards">} Drew
 * @typedef {Of<"booked", "seat" | "group"> & {cards: string[]}} Booked
 * @typedef {Move &
 *   Of<"claimed", "seat" | "group" | "named" | "actual" | "outcome" | "team">} Claimed
 * @typedef {Move & Of<"passed", "seat" | "target">} Passed
 * @typedef {Of<"ended", "reason" | "scores" | "winners">} Ended
 * @typedef {Dealt | Asked | Drew | Booked | Claimed | Passed | Ended} GameEvent
 */

export {};
