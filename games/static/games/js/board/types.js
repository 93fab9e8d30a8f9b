/** The shapes that the server sends, as docs/socket.md describes them. This module has no code. */

/**
 * @typedef {{id: string, name: string, member: string, cards: string[]}} Group
 *
 * @typedef {object} Rules
 * @property {string} title
 * @property {boolean} teams
 * @property {number[]} sides
 * @property {boolean} has_pond
 * @property {boolean} has_points
 * @property {"rank" | "card"} ask
 * @property {string[]} in_words
 * @property {[string, string]} book_words
 * @property {string} miss_phrase
 * @property {string} deck
 * @property {Group[]} groups
 * @property {Record<string, {name: string, phrase: string}>} cards
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} [username]
 * @property {"person" | "guest" | "program" | "bot"} [kind]
 * @property {string | null} [level]
 * @property {boolean} [stand_in]
 * @property {boolean} [resigned]
 * @property {boolean} [away]
 *
 * @typedef {{group: string, owner: number | null}} Book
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
 * @typedef {object} Verdict The result in the server's words. Pages show it, and never reword it.
 * @property {number[]} winners
 * @property {string} headline
 * @property {string} summary
 * @property {{code: string, seats: number[], text: string}[]} reasons
 * @property {string} text
 * @property {string[]} notes
 * @property {number[]} order
 *
 * @typedef {object} Cast Who is playing what, which is all that a sentence needs.
 * @property {Rules} rules
 * @property {(Player | null)[]} players
 * @property {number | null} [you] The seat that is called "you".
 * @property {Verdict} [verdict] Once the game is over.
 */

/**
 * @typedef {{made_by?: "bot" | "timeout" | "replay"}} Move
 * @typedef {{type: "dealt", first: number, counts: number[], pond: number,
 *   hands: (string[] | null)[]}} Dealt
 * @typedef {Move & {type: "asked", seat: number, target: number, wanted: string,
 *   cards: string[]}} Asked
 * @typedef {{type: "drew", seat: number, reason: "fish" | "refill", count: number, lucky: boolean,
 *   cards: string[] | null}} Drew
 * @typedef {{type: "booked", seat: number, group: string, cards: string[]}} Booked
 * @typedef {Move & {type: "claimed", seat: number, group: string, named: Record<string, number>,
 *   actual: Record<string, number>, outcome: "right" | "wrong" | "cancelled",
 *   team: number | null}} Claimed
 * @typedef {Move & {type: "passed", seat: number, target: number}} Passed
 * @typedef {{type: "ended", reason: string, scores: number[], winners: number[]}} Ended
 * @typedef {Dealt | Asked | Drew | Booked | Claimed | Passed | Ended} GameEvent
 */

export {};
