/** What the replay page is given. This module has no code. */

/** @import { Part } from "../board/prose.js" */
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
 * @property {boolean} recorded It was not played on the site.
 * @property {Frame[]} frames
 *
 * @typedef {"all" | "spectator" | number} Viewpoint
 * @typedef {"story" | "moves" | "known" | "review"} Tab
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
 * @property {{code: string}[]} says
 * @property {Part[]} parts
 * @property {Cell | null} cell
 *
 * @typedef {{type: "ask", target: number} & ({card: string} | {rank: string})
 *   | {type: "claim", holders: Record<string, number>}} Better
 *
 * @typedef {object} ReviewedMove
 * @property {number} move
 * @property {number} seat
 * @property {number | null} likely Its chance of success.
 * @property {Better | null} better
 * @property {number} cost In percentage points of the chance of winning.
 * @property {number[]} win_chance By side. Null, like the review's own, if that has no chart.
 * @property {Remark[]} remarks
 *
 * @typedef {object} ReviewedPlayer
 * @property {number} seat
 * @property {number} asks
 * @property {number} hits
 * @property {number} likely_hits
 * @property {number | null} accuracy
 * @property {number} sure_offered
 * @property {number} sure_taken
 * @property {number | null} memory
 * @property {number[]} moments
 * @property {Record<string, number> | null} lapses
 * @property {{move: number, count: number, title: string, lesson: string, drills: string} | null} work_on
 *
 * @typedef {{first: number, move: number, side: number}} TurningPoint A few moves, and who gained.
 *
 * @typedef {object} Review
 * @property {number[] | null} win_chance
 * @property {ReviewedMove[]} moves
 * @property {ReviewedPlayer[]} players
 * @property {TurningPoint[]} turning_points
 *
 * @typedef {object} Guide How the parts of the page move about in the game.
 * @property {(changes: Partial<Place>) => void} go
 * @property {(move: ReviewedMove, remark: Remark) => void} showWhy
 * @property {() => void} showBoard
 * @property {(point: TurningPoint) => void} watch
 */

export {};
