/** What the puzzles' routes send, as far as the page reads it. This module has no code. */

/** @import { GameEvent } from "../board/types.js" */
/** @import { View } from "../table/types.js" */

/**
 * @typedef {{events: GameEvent[], after: Partial<View>}} Frame
 * @typedef {{day: string, correct: boolean | null, streak: number}} Daily
 * @typedef {{kind: string, question: string, view: View, stretch: Frame[]}} Puzzle
 * @typedef {{move: number | null, text: string, cards: string[]}} Step
 *
 * @typedef {object} Verdict
 * @property {boolean} correct
 * @property {Step[]} steps
 * @property {Step[]} why_not
 * @property {Frame | null} played
 * @property {{before: number, after: number} | null} rating
 * @property {Daily | null} daily
 * @property {string | null} game
 */

export {};
