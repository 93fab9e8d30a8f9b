/** Tells a game one move after another, and never falls far behind it. */

import { isMyTurn, positionOf } from "../table/view.js";
import { Asking } from "./asking.js";
import { lastTold, markTold } from "./bookmark.js";
import { turnOf } from "./lines.js";
import { drawTable } from "./scenery.js";
import { Scenes, patienceOf } from "./scenes.js";
import { movesOf } from "./steps.js";
import { REMINDER_MS, utter } from "./voice.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { SendMove, View } from "../table/types.js" */
/** @import { Move } from "./steps.js" */

const HURRY_AFTER_MS = 2500;
/** After a reload or a lost line, more moves than this are not acted out. */
const MOST_RETOLD = 10;

export class Story {
  #view;
  #sendMove;
  #ended;
  /** @type {(Move & {since: number})[]} */
  #waiting = [];
  /** The number of the last move that has been told or is waiting to be. */
  #reached;
  #telling = false;
  /** What was said of the turn that the stage shows, if it shows one. */
  #restingOn = "";
  #reminder = 0;
  #begun = false;
  /** @type {number | null} The seat whose turn was last announced. */
  #turn = null;
  /** @type {Asking | null} */
  #asking = null;

  /**
   * @param {View} view
   * @param {SendMove} sendMove
   * @param {(view: View) => void} ended Called with each view, once the end has been told.
   */
  constructor(view, sendMove, ended) {
    this.#view = view;
    this.#sendMove = sendMove;
    this.#ended = ended;
    this.#reached = lastTold(view.id) ?? (view.moves === 0 ? -1 : view.moves);
    markTold(view.id, this.#reached);
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} events Those that lead up to it. Any already told are left out.
   */
  update(view, events) {
    const missed = view.moves - this.#reached;
    const moves = movesOf(events, view).filter(({ number }) => number > this.#reached);
    const since = performance.now();
    if (missed <= MOST_RETOLD) this.#waiting.push(...moves.map((move) => ({ ...move, since })));
    if (missed !== 0 || !isMyTurn(view)) {
      this.#asking?.close();
      this.#asking = null;
    }
    this.#view = view;
    this.#reached = view.moves;
    if (!this.#telling) this.#tell();
  }

  async #tell() {
    this.#telling = true;
    if (!this.#begun && this.#view.seat === null && this.#view.turn !== null) {
      await new Scenes(this.#view, false).watching(positionOf(this.#view));
    }
    this.#begun = true;
    for (let move; (move = this.#waiting.shift()); markTold(this.#view.id, move.number)) {
      const behind = this.#waiting.length > 0 ? performance.now() - move.since : 0;
      if (document.hidden || behind > patienceOf(this.#view)) continue;
      const scenes = new Scenes(this.#view, behind > HURRY_AFTER_MS);
      const [{ event, before }] = move.steps;
      if (event.type === "asked" && event.seat !== this.#turn && event.seat !== this.#view.seat) {
        await scenes.turn(event.seat, before);
      }
      this.#turn = event.type === "asked" ? event.seat : null;
      this.#restingOn = "";
      clearTimeout(this.#reminder);
      await scenes.play(move.steps);
    }
    this.#telling = false;
    markTold(this.#view.id, this.#reached);
    this.#rest(this.#view);
  }

  /** @param {View} view */
  #rest(view) {
    if (view.paused) {
      this.#restingOn = "";
      return clearTimeout(this.#reminder);
    }
    const line = view.turn === null || isMyTurn(view) ? "" : turnOf(view.turn, view);
    if (line && line === this.#restingOn) return drawTable(view, positionOf(view));
    clearTimeout(this.#reminder);
    this.#restingOn = line;
    if (view.turn === null) return this.#ended(view);
    if (this.#asking) return this.#asking.update(view);
    this.#turn = view.turn;
    if (line) {
      new Scenes(view, false).turn(view.turn, positionOf(view));
      this.#reminder = setTimeout(utter, REMINDER_MS);
    } else {
      this.#asking = new Asking(view, this.#sendMove);
    }
  }
}
