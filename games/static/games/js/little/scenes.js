/** Acts out one move: each event is shown, said, and left long enough to take in. */

import { gettext } from "../lib/messages.js";
import { playSoundOf } from "../table/sound.js";
import * as lines from "./lines.js";
import { afterAnyBreak } from "./pause.js";
import { drawTable, fly, pond, spotOf } from "./scenery.js";
import { showAsk, showCards, showDeal, showThinking, showWatching, stage } from "./stage.js";
import { say } from "./voice.js";

/** @import { Asked, Booked, Drew, Position } from "../board/types.js" */
/** @import { View } from "../table/types.js" */
/** @import { Step } from "./steps.js" */

const SPEEDS = { slow: 1, normal: 1.5, fast: 2.5, instant: 100 };
const HOLD_MS = { deal: 1400, turn: 900, question: 2000, answer: 1200, catch: 1800, book: 1300 };
/** Each seat has its own voice. */
const PITCHES = [1.15, 1.4, 0.8, 1];

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * How long the page may keep the game waiting, at the pond or in catching up.
 * @param {View} view
 */
export const patienceOf = (view) => (view.turn_seconds ? 2500 : 10_000);

export class Scenes {
  #view;
  #hurried;
  #speed;

  /**
   * @param {View} view
   * @param {boolean} hurried Later moves are waiting, so only questions and answers are said.
   */
  constructor(view, hurried) {
    this.#view = view;
    this.#hurried = hurried;
    this.#speed = SPEEDS[view.pace] * (hurried ? 2 : 1);
  }

  /**
   * @param {number} seat
   * @param {Position} position
   */
  turn(seat, position) {
    drawTable(this.#view, { ...position, turn: seat });
    showThinking(this.#view, seat);
    return this.#tell(lines.turnOf(seat, this.#view), HOLD_MS.turn);
  }

  /** @param {Position} position */
  watching(position) {
    drawTable(this.#view, position);
    showWatching();
    return this.#tell(lines.WATCHING, HOLD_MS.question);
  }

  /** @param {Step[]} steps */
  async play(steps) {
    const [{ event: first }] = steps;
    const turn = first.type === "asked" ? first.seat : null;
    for (const { event, before, after } of steps) {
      drawTable(this.#view, { ...before, turn });
      if (event.type === "dealt") {
        showDeal();
        playSoundOf(event);
        await this.#tell(gettext("Let’s play Go Fish!"), HOLD_MS.deal);
      } else if (event.type === "asked") await this.#ask(event, before.pond);
      else if (event.type === "drew") await this.#draw(event);
      else if (event.type === "booked") await this.#book(event);
      drawTable(this.#view, { ...after, turn });
    }
  }

  /**
   * @param {Asked} ask
   * @param {number} inPond
   */
  async #ask(ask, inPond) {
    const view = this.#view;
    const hit = ask.cards.length > 0;
    showAsk(view, ask);
    await this.#tell(lines.question(ask, view), HOLD_MS.question, ask.seat);
    showAsk(view, ask, hit ? "yes" : "no");
    playSoundOf(ask);
    await Promise.all([
      this.#tell(lines.answer(ask, inPond), HOLD_MS.answer, ask.target),
      hit && fly(ask.wanted, spotOf(ask.target, view), spotOf(ask.seat, view), this.#speed),
    ]);
  }

  /** @param {Drew} draw */
  async #draw(draw) {
    const view = this.#view;
    const mine = draw.seat === view.seat;
    const fishing = draw.reason === "fish";
    const card = (fishing && draw.cards?.[0]) || null;
    if (mine && fishing) await this.#tapOnPond();
    playSoundOf(draw);
    if (fishing && !card) return fly(null, pond, spotOf(draw.seat, view), this.#speed);
    await fly(null, pond, stage, this.#speed * 2);
    showCards("caught", view, draw.seat, fishing ? [card] : Array(Math.min(draw.count, 4)).fill(null));
    await this.#tell(lines.catchOf(draw), HOLD_MS.catch);
    await fly(card, stage, spotOf(draw.seat, view), this.#speed);
  }

  /** The card is already drawn, so nobody else waits. In the end it turns over by itself. */
  async #tapOnPond() {
    await afterAnyBreak();
    pond.setAttribute("aria-disabled", "false");
    if (document.activeElement?.matches(":focus-visible")) pond.focus();
    say(gettext("Tap the pond!"));
    await new Promise((tapped) => {
      pond.onclick = tapped;
      setTimeout(tapped, patienceOf(this.#view));
    });
    pond.setAttribute("aria-disabled", "true");
  }

  /** @param {Booked} book */
  async #book(book) {
    showCards("book", this.#view, book.seat, book.cards);
    playSoundOf(book);
    await this.#tell(lines.book(book), HOLD_MS.book);
    await fly(book.group, stage, spotOf(book.seat, this.#view, ".pile"), this.#speed * 1.5);
  }

  /**
   * @param {string} line
   * @param {number} hold
   * @param {number} [speaker] The seat whose words they are.
   */
  async #tell(line, hold, speaker) {
    await afterAnyBreak();
    const voice = speaker === undefined ? { aloud: !this.#hurried } : { pitch: PITCHES[speaker] };
    await Promise.all([say(line, voice), pause(hold / this.#speed)]);
  }
}
