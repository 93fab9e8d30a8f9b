/** The view of docs/socket.md, and what the parts of the page share. This module has no code. */

/** @import { Book, GameEvent, Player, Rules, Verdict } from "../board/types.js" */

/**
 * @typedef {object} Legal
 * @property {{by: "rank" | "card", targets: number[], wanted: string[]}} [ask]
 * @property {{groups: string[], seats: number[]}} [claim]
 * @property {{targets: number[]}} [pass]
 *
 * @typedef {object} SeatResult
 * @property {"win" | "tie" | "loss"} outcome
 * @property {boolean} leaver
 * @property {{before: number, after: number} | null} rating
 *
 * @typedef {object} Result
 * @property {string} ending
 * @property {string | null} cause
 * @property {boolean} voided
 * @property {SeatResult[]} players
 * @property {Verdict} verdict
 *
 * @typedef {object} View
 * @property {string} id
 * @property {number} seq
 * @property {"waiting" | "playing" | "finished" | "abandoned"} status
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {string[]} hand
 * @property {number[]} counts
 * @property {number[]} scores
 * @property {number} pond
 * @property {Book[]} books
 * @property {number[]} winners
 * @property {number | null} asks_left
 * @property {Legal} legal
 * @property {number} moves
 * @property {number | null} deadline
 * @property {number} now
 * @property {string[]} can
 * @property {(Player | null)[]} players
 * @property {number | null} host
 * @property {boolean} private
 * @property {number | null} turn_seconds
 * @property {"full" | "recent" | "last"} history
 * @property {"slow" | "normal" | "fast" | "instant"} pace
 * @property {boolean} rated
 * @property {string} pool
 * @property {string | null} unrated_reason
 * @property {boolean} coach
 * @property {Result | null} result
 * @property {{code: "at_risk" | "capped", text: string} | null} rating_warning
 * @property {string | null} rematch
 * @property {"join" | "waiting" | "playing" | "watch" | null} rematch_offer
 * @property {{variant: string, seats: number, options: object, pace: string}} settings
 * @property {number | null} turn_seconds_if_joined
 * @property {({name: string} | null)[]} reserved
 * @property {number | null} reserved_seat
 * @property {{name: string}[]} removed
 * @property {boolean} starts_itself
 * @property {Rules} rules
 * @property {GameEvent[]} log As it stood in the last whole view.
 * @property {number[]} present
 * @property {Record<string, string>} phrases
 *
 * @typedef {{type: "ok", seq: number} | {type: "error", code: string, detail: string}} Reply
 *
 * @typedef {(type: string, fields?: Record<string, unknown>) => Promise<boolean>} Command
 *   Sends a command, shows its refusal if there is one, and says whether it was carried out.
 * @typedef {(action: Record<string, unknown>, seq: number) => Promise<Reply>} SendMove
 */

export {};
