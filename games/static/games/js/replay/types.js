/** What the replay page is given. This module has no code. */

/** @import { GameEvent, Player, Position, Rules, Verdict } from "../board/types.js" */
/** @import { Cell } from "../knowledge/types.js" */

/**
 * @typedef {object} Frame The game after one move; the first is the deal.
 * @property {Position} position With every hand open.
 * @property {{public: GameEvent, whole?: GameEvent, seen_by?: number[]}[]} events
 * @property {"person" | "bot" | "timeout" | "replay" | null} by
 *
 * @typedef {object} Game
 * @property {Rules} rules
 * @property {(Player & {outcome: "win" | "tie" | "loss", leaver: boolean})[]} players
 * @property {Verdict} verdict
 * @property {number | null} own_seat
 * @property {Frame[]} frames
 *
 * @typedef {"all" | "spectator" | number} Viewpoint
 * @typedef {"moves" | "known" | "review"} Tab
 *
 * @typedef {object} Place All that a replay's address says.
 * @property {number} move
 * @property {Viewpoint} view
 * @property {Tab} tab
 * @property {number} remark Which remark on the next move the grid bears out, from 1; or 0.
 *
 * @typedef {object} Remark
 * @property {string} kind
 * @property {"good" | "note" | "lapse"} tone
 * @property {string} text
 * @property {Cell | null} cell
 *
 * @typedef {{move: number, seat: number, chance: number | null, remarks: Remark[]}} ReviewedMove
 *
 * @typedef {object} ReviewedPlayer
 * @property {number} seat
 * @property {number} asks
 * @property {number} hits
 * @property {number} expected_hits
 * @property {number} luck
 * @property {number} sure_offered
 * @property {number} sure_taken
 * @property {number | null} memory
 * @property {number[]} moments
 *
 * @typedef {{moves: ReviewedMove[], players: ReviewedPlayer[]}} Review
 *
 * @typedef {object} Guide How the parts of the page move about in the game.
 * @property {(changes: Partial<Place>) => void} go
 * @property {(move: ReviewedMove, remark: Remark) => void} showWhy
 */

export {};
