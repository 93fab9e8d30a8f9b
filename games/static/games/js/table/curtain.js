/**
 * The hand-over screen of a shared device. It stands between the connection and the game, and
 * gives the game a spectator's view until someone says who they are.
 */

import { avatar, playerNote } from "../board/seat.js";
import { nameOf } from "../board/sentences.js";
import { cardElement } from "../cards.js";
import { topSheet } from "../layers/sheets.js";
import { decoration, el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { Game } from "./game.js";
import { announce, button, byId } from "./page.js";
import { covered, inPublic, isDoneWith, isShared, sharers, wantedHere } from "./sharing.js";
import { playSound } from "./sound.js";
import { castOf } from "./view.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { Command, SendMove, View } from "./types.js" */

/** Long enough to see the card that you drew. */
const LINGER_MS = 1500;

export class Curtain {
  #view;
  #command;
  /** The log with every update since, from which the game is drawn again when the curtain falls. */
  #log;
  #open = false;
  /** The count of moves at which it was opened. Someone may look at their cards out of turn. */
  #openedAt = 0;
  /** @type {number | null} The seat whose view has been asked for. */
  #asked = null;
  /** @type {number | null} The seat that was last told to take the device. */
  #called = null;
  #falling = 0;

  /**
   * @param {View} view
   * @param {Command} command
   * @param {SendMove} sendMove
   */
  constructor(view, command, sendMove) {
    this.#view = view;
    this.#log = view.log;
    this.#command = command;
    this.game = new Game(this.#seen(view), command, sendMove, (shown) => this.#reached(shown));
    byId("hide-button").addEventListener("click", () => this.#close());
    document.addEventListener("visibilitychange", () => this.#close());
    this.#draw(view);
  }

  /** @param {View} view */
  replace(view) {
    const [before, wasHiding] = [this.#view, this.#hiding];
    const answered = view.seat === this.#asked;
    [this.#view, this.#log] = [view, view.log];
    const staysOpen = this.#open && view.seat === before.seat && !mayChangeHands(before, view);
    this.#open = !view.result && (answered || staysOpen);
    if (answered) [this.#asked, this.#openedAt] = [null, view.moves];
    const turned = view.seat !== before.seat && view.seat !== null && before.seat !== null;
    if (turned || this.#hiding !== wasHiding) this.#startAfresh();
    else this.game.replace(this.#seen(view));
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} events
   * @param {string | null} by
   */
  update(view, events, by) {
    // It falls on the position before this update, whose player on turn is not to be called.
    if (view.result || mayChangeHands(this.#view, view)) this.#close(wantedHere(this.#view));
    this.#view = view;
    if (isShared(view)) this.#log = [...this.#log, ...events];
    this.game.update(this.#seen(view), this.#hiding ? events.map(inPublic) : events, by);
  }

  get #hiding() {
    return isShared(this.#view) && !this.#open;
  }

  /** @param {View} view */
  #seen(view) {
    return this.#hiding ? covered(view) : view;
  }

  /** @param {number | null} [called] */
  #close(called) {
    if (!this.#open || !isShared(this.#view)) return;
    this.#open = false;
    this.#startAfresh(called);
  }

  /** @param {number | null} called A seat that need not be told to take the device. */
  #startAfresh(called = null) {
    clearTimeout(this.#falling);
    this.#called = called;
    this.game.startAfresh(this.#seen({ ...this.#view, log: this.#log }));
  }

  /** @param {View} shown What the board has reached. */
  #reached(shown) {
    this.#draw(shown);
    clearTimeout(this.#falling);
    const view = this.#view;
    if (!this.#open || !isShared(view) || shown.moves !== view.moves) return;
    const justLooking = view.moves === this.#openedAt && sharers(view).some((s) => s === view.seat);
    if (isDoneWith(view) && !justLooking) this.#falling = setTimeout(() => this.#fall(), LINGER_MS);
  }

  /** A claim that is being made, or shown, is left to finish. */
  #fall() {
    if (topSheet()?.id === "claim-sheet") this.#falling = setTimeout(() => this.#fall(), LINGER_MS);
    else this.#close();
  }

  /** @param {View} shown */
  #draw(shown) {
    const drawn = this.#hiding && !shown.result;
    const next = drawn && !shown.paused ? wantedHere(shown) : null;
    const others = sharers(shown).filter((seat) => seat !== next);
    byId("curtain").hidden = !drawn;
    byId("hide-button").hidden = !isShared(shown) || this.#hiding;
    redraw(byId("curtain"), [drawn, next, shown.players], () => drawn ? [
      next === null ? hiddenCards() : this.#button(next, shown, true),
      others.length > 0 && el("div", { class: "curtain__others" },
        ...others.map((seat) => this.#button(seat, shown, false))),
    ] : []);
    if (next !== null && next !== this.#called) {
      playSound("turn");
      announce(gettext("Pass the device to %(name)s.", { name: nameOf(next, shown) }));
    }
    this.#called = next;
  }

  /** @type {(seat: number, view: View, onTurn: boolean) => HTMLElement} */
  #button(seat, view, onTurn) {
    const [name, player] = [nameOf(seat, view), view.players[seat]];
    const label = gettext("I’m %(name)s: show my cards", { name });
    const words = onTurn
      ? [el("b", {}, gettext("Pass the device to %(name)s.", { name })), el("span", {}, label)]
      : [el("bdi", {}, name), player?.stand_in && el("small", {}, playerNote(player))];
    const attributes = onTurn
      ? { class: "curtain__next", "aria-label": null }
      : { class: "button button--small button--on-felt", "aria-label": label };
    return button(`show-${seat}`, () => this.#turnTo(seat), attributes,
      avatar(seat, castOf(view)), el("span", { class: "curtain__words" }, ...words),
      onTurn && backs());
  }

  /** @param {number} seat */
  async #turnTo(seat) {
    this.#asked = seat;
    if (!(await this.#command("hand-over", { seat }))) this.#asked = null;
  }
}

/**
 * After a pause anyone may pick the device up, and whoever looked meanwhile may not be on turn.
 * @type {(before: View, view: View) => boolean}
 */
const mayChangeHands = (before, view) =>
  view.paused ? !before.paused : before.paused !== null && isDoneWith(view);

const backs = () =>
  decoration(el("span", { class: "curtain__backs" }, ...[0, 1, 2].map(() => cardElement(null))));

const hiddenCards = () =>
  el("p", { class: "curtain__hidden" }, backs(), gettext("Tap your name to see your cards."));
