/** The list of moves, with books, claims and remarks marked. */

import { decoration, el, fill, spoken } from "../lib/dom.js";
import { bookPiles } from "../board/seat.js";
import { moveName } from "../knowledge/words.js";
import { eventsAt, makerNote, storyOf } from "./frames.js";
import { addressOf, moveLink } from "./place.js";
import { remarkBadge, reviewedAt } from "./remarks.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { Game, Guide, Place, Review, Viewpoint } from "./types.js" */

export class MoveList {
  #game;
  #guide;
  #scroller;
  /** @type {HTMLAnchorElement[]} */
  #links = [];
  /** @type {{view: Viewpoint, review: Review | null} | null} */
  #drawn = null;

  /**
   * @param {HTMLElement} scroller
   * @param {Game} game
   * @param {Guide} guide
   */
  constructor(scroller, game, guide) {
    this.#scroller = scroller;
    this.#game = game;
    this.#guide = guide;
  }

  /**
   * @param {Place} place
   * @param {Review | null} review
   */
  show({ move, view }, review) {
    const scroller = this.#scroller;
    const hadFocus = scroller.contains(document.activeElement);
    if (this.#drawn?.view !== view || this.#drawn.review !== review) {
      this.#drawn = { view, review };
      this.#links = this.#game.frames.map((_, number) => this.#link(number, view, review));
      const items = this.#links.map((link) => el("li", {}, link));
      fill(scroller, el("ol", { class: "move-list plain-list" }, ...items));
    }
    // Only the current move is a tab stop: the arrow keys reach the others.
    this.#links.forEach((link, number) => {
      link.tabIndex = number === move ? 0 : -1;
      if (number === move) link.setAttribute("aria-current", "step");
      else link.removeAttribute("aria-current");
    });
    const current = this.#links[move];
    if (hadFocus) current.focus({ preventScroll: true });
    // Not scrollIntoView, which on a phone would drag the page away from the board.
    const top = current.offsetTop - scroller.scrollTop;
    if (top < 0 || top + current.offsetHeight > scroller.clientHeight) {
      scroller.scrollTop = current.offsetTop - scroller.clientHeight / 3;
    }
  }

  /**
   * @param {number} move
   * @param {Viewpoint} view
   * @param {Review | null} review
   */
  #link(move, view, review) {
    const game = this.#game;
    const events = eventsAt(game, move, view);
    const scoring = events.filter((event) => event.type === "booked" || event.type === "claimed");
    const books = scoring.map(({ group }) => ({ group, owner: null }));
    const note = makerNote(game, move);
    const marks = [
      ...(reviewedAt(review, move, view)?.remarks ?? []).map(remarkBadge),
      ...(note ? [el("span", { class: "badge" }, note)] : []),
    ];
    const link = moveLink(this.#guide, move, [
      decoration(el("span", { class: "move__number" }, String(move))),
      spoken(moveName(move)),
      el(
        "span",
        { class: "move__story" },
        ...storyOf(game, move, view),
        ...marks.flatMap((mark) => [" ", mark]),
      ),
      books.length > 0 &&
        el(
          "span",
          { class: "move__books", "aria-hidden": "true" },
          ...bookPiles(books, game.rules),
        ),
    ]);
    link.href = addressOf({ move, view });
    link.className = `move ${books.length > 0 ? "is-scoring" : hit(events[0]) ? "is-hit" : ""}`;
    return link;
  }
}

/** @param {GameEvent} event */
const hit = (event) => event.type === "asked" && event.cards.length > 0;
