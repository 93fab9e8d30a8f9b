/** The card table as a picture, for live games and replays. It has no controls and no rules. */

import { exchange, pond, teamScores } from "./centre.js";
import { el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { groupOf } from "./groups.js";
import { Hand } from "./hand.js";
import { Motion, motionWanted } from "./motion.js";
import { lastMove } from "./positions.js";
import { scene } from "./scenes.js";
import { Seat } from "./seat.js";
import { who } from "./sentences.js";
import { reportWidth } from "./width.js";

/** @import { Stage } from "./scenes.js" */
/** @import { Cast, GameEvent, Position } from "./types.js" */

/**
 * @typedef {Cast & {
 *   viewpoint?: number | null,
 *   onEvent?: (event: GameEvent, animated: boolean) => void,
 * }} BoardOptions `viewpoint` is the seat at the bottom. `onEvent` hears each event that is played,
 *   at the moment when its outcome shows.
 */

/** With more moves than this waiting, the board catches up instead of acting them out. */
const LONGEST_QUEUE = 3;
const TALK_MS = 3500;

export class Board {
  /** 1 takes about two seconds over a move. */
  speed = 1;

  #options;
  #seats;
  #hand;
  #motion = new Motion();
  #scores = el("div", { class: "board__scores" });
  #pond = el("div", { class: "pond" });
  #exchange = el("div", { class: "exchange" });
  #middle = el("div", { class: "board__middle" }, this.#pond, this.#exchange);
  #felt = el("div", { class: "board__felt" });

  /** @type {Position | null} */
  #position = null;
  /** @type {GameEvent[]} */
  #lastMove = [];
  #queue = Promise.resolve();
  #waiting = 0;
  /** Rises with each `show`, which is how queued moves learn that they are out of date. */
  #showing = 0;
  #fastForward = false;

  /**
   * @param {HTMLElement} container
   * @param {BoardOptions} options
   */
  constructor(container, options) {
    const { rules } = options;
    this.#options = options;
    this.#seats = rules.sides.map((_, seat) => new Seat(seat));
    this.#hand = new Hand(rules);
    this.#scores.hidden = !rules.teams;
    this.#pond.hidden = !rules.has_pond;
    const parts = [this.#scores, this.#felt, this.#hand.element, this.#motion.element];
    const traits = { "data-seats": rules.sides.length, "data-deck-name": rules.deck };
    this.element = el("div", { class: "board", ...traits }, ...parts);
    this.#arrangeSeats();
    container.replaceChildren(this.element);
    reportWidth(this.element);
    // A hidden tab may hold its animations still, and the game must not wait for them.
    document.addEventListener("visibilitychange", () => this.#motion.stop());
  }

  /** While this is set, moves are shown without being acted out. */
  get fastForward() {
    return this.#fastForward;
  }

  set fastForward(wanted) {
    this.#fastForward = wanted;
    if (wanted) this.#motion.stop();
  }

  /** @param {Partial<Omit<BoardOptions, "rules">>} changes */
  configure(changes) {
    const bottom = this.#bottom;
    this.#options = { ...this.#options, ...changes };
    if (this.#bottom !== bottom) this.#arrangeSeats();
    if (this.#position) this.#draw(this.#position);
  }

  /**
   * Draws a position at once, dropping any moves that were still to be played.
   * @param {Position} position
   * @param {GameEvent[]} [pastEvents] The last move among these is shown in the middle.
   */
  show(position, pastEvents = []) {
    this.#showing += 1;
    this.#motion.stop();
    this.#draw(position);
    this.#lastMove = [];
    this.#tell(pastEvents);
  }

  /**
   * Acts out one move after any that are waiting. Resolves to false if a `show` cut it short.
   * @param {GameEvent[]} events
   * @param {Position} after
   */
  play(events, after) {
    const showing = this.#showing;
    const moves = events.length > 0 ? 1 : 0;
    this.#waiting += moves;
    const turn = this.#queue.then(() => this.#perform(events, after, showing));
    this.#queue = turn.catch(() => {}).then(() => void (this.#waiting -= moves));
    return turn;
  }

  /**
   * Shows what a player says, beside whatever else is going on. False if it has no room.
   * @param {number} seat
   * @param {string} text
   */
  talk(seat, text) {
    setTimeout(this.#motion.say(this.#seats[seat].anchor, text), TALK_MS);
    return this.#motion.element.lastElementChild?.matches(":not([hidden])") ?? false;
  }

  /** @param {number} seat */
  seatElement(seat) {
    return this.#seats[seat].element;
  }

  /** @param {string} id A group, whether or not the hand at the bottom has any of it. */
  groupElement(id) {
    return this.#hand.groupElement(id);
  }

  get #bottom() {
    return this.#options.viewpoint ?? 0;
  }

  /** Seats go clockwise from the bottom: up the left, along the top and down the right. */
  #arrangeSeats() {
    const bottom = this.#bottom;
    const [own, ...others] = [...this.#seats.slice(bottom), ...this.#seats.slice(0, bottom)];
    const aSide = Math.floor((others.length + 1) / 4);
    const edge = (/** @type {string} */ name, /** @type {Seat[]} */ seats) =>
      el("div", { class: `board__edge board__edge--${name}` }, ...seats.map((s) => s.element));
    this.#felt.replaceChildren(
      edge("left", others.slice(0, aSide)),
      edge("top", others.slice(aSide, others.length - aSide)),
      edge("right", others.slice(others.length - aSide)),
      edge("bottom", [own]),
      this.#middle,
    );
  }

  /** @param {Position} position */
  #draw(position) {
    const cast = this.#options;
    const bottom = this.#bottom;
    this.#position = position;
    const openHands = position.hands.map((hand, seat) => (seat === bottom ? null : hand));
    this.element.classList.toggle("has-open-hands", openHands.some(Boolean));
    for (const seat of this.#seats) seat.draw(position, cast, openHands[seat.number] ?? null);
    const name = who(bottom, cast);
    const label = bottom === cast.you ? gettext("Your cards") : gettext("%(name)s’s cards", { name });
    this.#hand.draw(position.hands[bottom] ?? null, label);
    redraw(this.#pond, position.pond, () => pond(position.pond));
    if (cast.rules.teams) {
      const inputs = [position.books, position.scores, cast.you];
      redraw(this.#scores, inputs, () => teamScores(position, cast));
    }
    this.#motion.placeBubbles();
  }

  /**
   * Brings the middle of the table up to date with some more events.
   * @param {GameEvent[]} events
   */
  #tell(events, answered = true) {
    const cast = this.#options;
    const move = lastMove([...this.#lastMove, ...events]);
    if (answered) this.#lastMove = move;
    const names = this.#seats.map(({ number }) => who(number, cast));
    redraw(this.#exchange, [move, answered, names], () => exchange(move, cast, answered));
    this.#motion.placeBubbles();
  }

  /**
   * @param {GameEvent[]} events
   * @param {Position} after
   * @param {number} showing
   */
  async #perform(events, after, showing) {
    const dropped = () => showing !== this.#showing;
    const keepingUp = () => motionWanted() && !this.#fastForward && this.#waiting <= LONGEST_QUEUE;
    let acting = keepingUp() && (this.#position !== null || events[0]?.type === "dealt");
    for (const event of events) {
      if (dropped()) return false;
      let told = false;
      const tell = (answered = true) => {
        this.#tell([event], answered);
        if (answered) this.#options.onEvent?.(event, acting);
        told = answered;
      };
      for (const step of acting ? scene(event, this.#stage(after, tell)) : []) {
        await step;
        if (dropped()) return false;
        acting = keepingUp();
        if (!acting) {
          this.#motion.stop();
          break;
        }
      }
      if (!told) tell();
    }
    if (!dropped()) this.#draw(after);
    return !dropped();
  }

  /**
   * @param {Position} after
   * @param {Stage["tell"]} tell
   * @returns {Stage}
   */
  #stage(after, tell) {
    const { rules } = this.#options;
    this.#motion.speed = this.speed * (1 + (this.#waiting - 1) / 2);
    return {
      after,
      tell,
      cast: this.#options,
      motion: this.#motion,
      pond: this.#pond,
      middle: this.#middle,
      now: () => this.#position ?? after,
      draw: (position) => this.#draw(position),
      face: (seat) => this.#seats[seat].anchor,
      hand: (seat, card) => {
        if (seat !== this.#bottom || this.#hand.element.hidden) return this.#seats[seat].anchor;
        const group = card ? this.groupElement(groupOf(rules, card).id) : null;
        return group && !group.hidden ? group : this.#hand.element;
      },
      books: (owner) => {
        if (owner === null) return this.#scores;
        return rules.teams ? this.#scores.children[owner] : this.#seats[owner].booksAnchor;
      },
    };
  }
}
