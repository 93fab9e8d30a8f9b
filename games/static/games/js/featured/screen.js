/** The featured game on the site's own board. */

import { Board } from "../board/board.js";

/** @import { Cast, GameEvent, Position } from "../board/types.js" */

/**
 * @typedef {Cast & Record<"id" | "kind" | "title" | "badge" | "note" | "link" | "url", string>} Introduction
 * @typedef {{moves: number, events: GameEvent[], position: Omit<Position, "hands">}} Move
 */

export class Screen {
  #container;
  /** @type {Map<string, Board>} By their rules. A board stays in memory, so each is used again. */
  #boards = new Map();
  /** @type {Board | null} */
  #board = null;
  #id = "";
  /** @type {Move | null} */
  #last = null;

  /** @param {HTMLElement} container */
  constructor(container) {
    this.#container = container;
  }

  /** @param {Introduction} game */
  introduce({ id, rules, players, verdict }) {
    if (id !== this.#id) {
      this.freeze();
      const key = JSON.stringify(rules);
      this.#board = this.#boards.get(key) ?? new Board(this.#container, { rules, players });
      this.#boards.set(key, this.#board);
      this.#container.replaceChildren(this.#board.element);
      [this.#id, this.#last] = [id, null];
    }
    this.#board?.configure({ players, verdict });
  }

  /** @param {Move} move It is acted out if it follows the last, and otherwise drawn at once. */
  play(move) {
    const follows = this.#last?.moves === move.moves - 1;
    this.#last = move;
    if (follows) this.#board?.play(move.events, positionAfter(move));
    else this.freeze();
  }

  /** Stops whatever is moving, and draws the latest position. */
  freeze() {
    if (this.#last) this.#board?.show(positionAfter(this.#last), this.#last.events);
  }
}

/** @param {Move} move */
const positionAfter = ({ position }) => ({ ...position, hands: position.counts.map(() => null) });
