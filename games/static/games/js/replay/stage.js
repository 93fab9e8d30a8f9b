/** The board, and the caption under it that tells the move and what the review makes of it. */

import { Board } from "../board/board.js";
import { el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { percent } from "../knowledge/words.js";
import { eventsAt, makerNote, positionAt, storyOf } from "./frames.js";
import { remarkElement, reviewedAt } from "./remarks.js";

/** @import { Game, Guide, Place, Review } from "./types.js" */

export class Stage {
  #game;
  #guide;
  #board;
  #caption;

  /**
   * @param {HTMLElement} table
   * @param {HTMLElement} caption
   * @param {Game} game
   * @param {Guide} guide
   */
  constructor(table, caption, game, guide) {
    this.#game = game;
    this.#guide = guide;
    this.#caption = caption;
    this.#board = new Board(table, { rules: game.rules, players: game.players });
  }

  /** @param {Place} place */
  show({ move, view }) {
    const game = this.#game;
    this.#board.configure({ viewpoint: typeof view === "number" ? view : game.own_seat });
    this.#board.show(positionAt(game, move, view), eventsAt(game, move, view));
  }

  /**
   * Acts out the move that leads to this place.
   * @param {Place} place
   * @param {number} speed
   */
  act(place, speed) {
    const { move, view } = place;
    this.show({ ...place, move: move - 1 });
    this.#board.speed = speed;
    return this.#board.play(eventsAt(this.#game, move, view), positionAt(this.#game, move, view));
  }

  /**
   * @param {Place} place
   * @param {Review | null} review
   */
  tell({ move, view }, review) {
    const game = this.#game;
    const reviewed = reviewedAt(review, move, view);
    const chance = reviewed?.likely ?? null;
    const odds = chance === 1
      ? gettext("certain")
      : chance !== null && gettext("%(percent)s chance", { percent: percent(chance) });
    const badges = [odds, makerNote(game, move)].filter(Boolean);
    redraw(this.#caption, [move, view, Boolean(review)], () => [
      el(
        "p",
        { class: "caption__story" },
        move > 0 && el("b", {}, `${move}. `),
        ...storyOf(game, move, view),
        ...badges.flatMap((text) => [" ", el("span", { class: "badge" }, text)]),
      ),
      ...(reviewed?.remarks ?? []).map(
        (remark) => reviewed && remarkElement(game, this.#guide, reviewed, remark),
      ),
    ]);
  }
}
