/** Tells a game one move after another, and never falls far behind it. */

import { covered, inPublic, isDoneWith, isShared, wantedHere } from "../table/sharing.js";
import { isMyTurn, positionOf } from "../table/view.js";
import { Asking } from "./asking.js";
import { lastTold, markTold } from "./bookmark.js";
import { callFor, drawCurtain } from "./curtain.js";
import { turnOf } from "./lines.js";
import { drawTable } from "./scenery.js";
import { Scenes, patienceOf } from "./scenes.js";
import { showAsk, showDeal } from "./stage.js";
import { movesOf } from "./steps.js";
import { REMINDER_MS, say, utter } from "./voice.js";

/** @import { Asked, GameEvent } from "../board/types.js" */
/** @import { Command, SendMove, View } from "../table/types.js" */
/** @import { Move } from "./steps.js" */

const HURRY_AFTER_MS = 2500;
/** After a reload or a lost line, more moves than this are not acted out. */
const MOST_RETOLD = 10;

export class Story {
  /** The newest view. `#view` is what may be shown of it. */
  #latest;
  #sendMove;
  #command;
  /** On a shared device: whether someone has said who they are, and whose view is on its way. */
  #open = false;
  #asked = /** @type {number | null} */ (null);
  #lastAsk = /** @type {Asked | null} */ (null);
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
   * @param {Command} command
   * @param {(view: View) => void} ended Called with each view, once the end has been told.
   */
  constructor(view, sendMove, command, ended) {
    this.#latest = view;
    this.#command = command;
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
    if (view.seat !== this.#latest.seat) this.#dropCards();
    if (view.seat === this.#asked) [this.#open, this.#asked] = [true, null];
    this.#latest = view;
    for (const event of events) if (event.type === "asked") this.#lastAsk = event;
    this.#queue(this.#view, this.#hiding ? events.map(inPublic) : events);
  }

  /** On a shared device, anyone may be the next to pick it up. */
  hideCards() {
    if (!this.#open || !isShared(this.#latest)) return;
    this.#dropCards();
    drawCurtain(true);
    if (!this.#telling) this.#tell();
  }

  get #hiding() {
    return isShared(this.#latest) && !this.#open;
  }

  get #view() {
    return this.#hiding ? covered(this.#latest) : this.#latest;
  }

  #dropCards() {
    this.#asking?.close();
    [this.#open, this.#asking, this.#waiting, this.#restingOn] = [false, null, [], ""];
  }

  /** @type {(view: View, events: GameEvent[]) => void} */
  #queue(view, events) {
    const missed = view.moves - this.#reached;
    const moves = movesOf(events, view).filter(({ number }) => number > this.#reached);
    const since = performance.now();
    if (missed <= MOST_RETOLD) this.#waiting.push(...moves.map((move) => ({ ...move, since })));
    if (missed !== 0 || !isMyTurn(view)) {
      this.#asking?.close();
      this.#asking = null;
    }
    this.#reached = view.moves;
    if (!this.#telling) this.#tell();
  }

  async #tell() {
    this.#telling = true;
    if (!this.#begun && this.#latest.seat === null && this.#view.turn !== null) {
      await new Scenes(this.#view, false).watching(positionOf(this.#view));
    }
    this.#begun = true;
    for (let move; (move = this.#waiting.shift()); markTold(this.#view.id, move.number)) {
      const behind = this.#waiting.length > 0 ? performance.now() - move.since : 0;
      if (document.hidden || behind > patienceOf(this.#view)) continue;
      drawCurtain(this.#hiding);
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
    const latest = this.#latest;
    if (this.#open && isShared(latest) && (latest.paused || isDoneWith(latest))) this.#dropCards();
    const next = this.#hiding && !latest.paused ? wantedHere(latest) : null;
    if (next !== null) return this.#handOver(next, this.#view);
    drawCurtain(this.#hiding);
    if (this.#hiding) drawTable(this.#view, positionOf(this.#view));
    this.#rest(this.#view);
  }

  /**
   * The last question stays on the stage, with its answer.
   * @type {(seat: number, view: View) => void}
   */
  #handOver(seat, view) {
    const line = callFor(seat, view, async () => {
      this.#asked = seat;
      if (!(await this.#command("hand-over", { seat }))) this.#asked = null;
    });
    drawTable(view, positionOf(view));
    if (line === this.#restingOn) return;
    this.#restingOn = line;
    if (this.#lastAsk) showAsk(view, this.#lastAsk, this.#lastAsk.cards.length > 0 ? "yes" : "no");
    else showDeal();
    say(line);
    clearTimeout(this.#reminder);
    this.#reminder = setTimeout(utter, REMINDER_MS);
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
