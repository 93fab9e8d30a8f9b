/** The strip under the hand: whose turn it is, your move when it is yours, and your next ask before. */

import { el, redraw } from "../lib/dom.js";
import { groupOf } from "../board/groups.js";
import { nameOf, wantedPhrase } from "../board/sentences.js";
import { gettext } from "../lib/messages.js";
import { Asking } from "./asking.js";
import { askInWords, cardChoices, groupChoices, playerChoices, preparedChoices, row } from "./choices.js";
import { Handles } from "./handles.js";
import { announce, button, byId, warn } from "./page.js";
import { whyPaused } from "./pause-words.js";
import { Prepared, isOwnAsk } from "./prepared.js";
import { skipLabel } from "./skipping.js";
import { castOf, isMyTurn } from "./view.js";

/** @import { Board } from "../board/board.js" */
/** @import { GameEvent } from "../board/types.js" */
/** @import { Ask } from "./prepared.js" */
/** @import { Command, SendMove, View } from "./types.js" */

export class Dock {
  #view;
  #asking;
  #prepared = new Prepared();
  #handles;
  #sendMove;
  #command;
  /** False while the board is still acting out moves that the server has already made. */
  #caughtUp = true;
  #sending = false;
  /** The `seq` of this player's last move, which the board may not have reached yet. */
  #awaited = 0;
  /** The player is putting an ask together before their turn. */
  #preparing = false;
  /** Nothing has been tapped for the next ask, which will begin where the last one was. */
  #untouched = true;
  /** @type {string | null} */
  #lastWanted = null;
  /** @type {string | null} */
  #lastGroup = null;

  /**
   * @param {Board} board
   * @param {View} view
   * @param {SendMove} sendMove
   * @param {Command} [command]
   */
  constructor(board, view, sendMove, command) {
    this.#view = view;
    this.#sendMove = sendMove;
    this.#command = command;
    this.#asking = new Asking(view.rules);
    this.#handles = new Handles(board, view, (id) => this.#tapHand(id), (seat) =>
      this.#choose(() => this.#asking.chooseTarget(seat)),
    );
    byId("dock").dataset.asks = view.rules.teams ? "sets" : view.rules.ask;
    byId("back-button").addEventListener("click", () => this.#stepBack());
    byId("play").addEventListener("keydown", ({ key }) => key === "Escape" && this.#stepBack());
  }

  /** @param {View} view A whole view, none of whose moves the board will act out. */
  restart(view) {
    this.#prepared.restart(view);
    for (const event of view.log) this.#noteOwnAsk(event, view);
  }

  /** @param {GameEvent} event As the board shows it. */
  hear(event) {
    this.#prepared.hear(event);
    this.#noteOwnAsk(event, this.#view);
    if (event.type === "claimed" && event.seat === this.#view.seat) this.#untouched = true;
  }

  /**
   * @param {View} view What the board is showing.
   * @param {boolean} caughtUp
   */
  update(view, caughtUp) {
    if (view.seq < this.#view.seq) this.#awaited = 0;
    this.#view = view;
    this.#caughtUp = caughtUp;
    this.#prepared.update(view);
    this.#asking.allow(view.legal.ask ?? view.askable ?? undefined);
    // What was half chosen is carried into the player's turn, and not out of it.
    if (view.turn === view.seat || !view.askable) this.#preparing = false;
    if (view.turn !== view.seat && !this.#preparing) this.#startOver();
    this.#draw();
    if (this.offered && document.activeElement === byId("prompt")) this.focus();
  }

  forget() {
    this.#startOver();
    this.#asking.allow(undefined);
    this.#lastGroup = this.#lastWanted = null;
  }

  /** The prepared ask in words, while one tap would make it. */
  get offered() {
    const ask = this.#acting && this.#asking.isBlank && this.#prepared.ask;
    return ask ? this.#inWords(ask) : "";
  }

  /** Puts the focus where the next move begins. */
  focus() {
    const begun = this.#asking.group || this.#preparing || this.offered;
    const next = begun && byId("choices").querySelector("button:enabled");
    const place = next || this.#handles.restingPlace(this.#lastGroup) || byId("prompt");
    /** @type {HTMLElement} */ (place).focus({ preventScroll: true });
  }

  get #ready() {
    return this.#caughtUp && !this.#sending && this.#view.seq >= this.#awaited;
  }

  get #acting() {
    return this.#ready && isMyTurn(this.#view);
  }

  /** Whether it is someone else's turn, in which an ask can be prepared. */
  get #mayPrepare() {
    const { askable, turn, seat, paused } = this.#view;
    return Boolean(askable) && turn !== null && turn !== seat && !paused && !this.#sending;
  }

  #draw() {
    const [view, asking, acting] = [this.#view, this.#asking, this.#acting];
    const preparing = this.#preparing && this.#mayPrepare;
    const choosing = acting || preparing;
    const prepared = acting || this.#mayPrepare ? this.#prepared.ask : null;
    if (choosing && this.#untouched && !prepared && asking.isBlank && this.#lastWanted) {
      asking.leaveOpen(this.#lastWanted, view.hand);
    }
    const prompt = choosing ? this.#instruction() : this.#waitingFor();
    byId("dock").dataset.moves = String(view.moves);
    byId("dock").hidden = view.result !== null;
    byId("dock").classList.toggle("is-acting", acting);
    byId("dock").classList.toggle("is-preparing", preparing);
    byId("claim-button").hidden = !view.legal.claim || (view.turn === view.seat && !acting);
    byId("claim-button").classList.toggle("button--primary", acting && !view.legal.ask);
    byId("claim-button").classList.toggle("button--on-felt", !acting || Boolean(view.legal.ask));
    byId("ticker").hidden = choosing || prepared !== null;
    this.#drawBack(preparing || (acting && !asking.isBlank));
    redraw(byId("prompt"), prompt, () => [prompt]);
    // A redraw loses a tap that is under way, so the others' moves must not cause one.
    const skip = skipLabel(view);
    const step = choosing
      ? [asking.offer, view.hand, asking.group, asking.wanted, asking.isBlank, acting && [view.legal, view.counts]]
      : [this.#mayPrepare, skip];
    redraw(byId("choices"), [step, prepared, view.players], () => [choosing ? this.#choices() : this.#meanwhile(skip)]);
    this.#handles.draw(view, acting || this.#mayPrepare ? asking : null, choosing);
  }

  /** @param {boolean} shown Since a set is left open, the way back to the others has a name. */
  #drawBack(shown) {
    const { group, wanted, rules } = this.#asking;
    const toSets = rules.teams && group !== null && wanted === null;
    const back = byId("back-button");
    const words = back.querySelector("b") ?? back.appendChild(el("b", {}, gettext("Sets")));
    back.hidden = !shown;
    words.hidden = !toSets;
    back.setAttribute("aria-label", toSets ? gettext("Back to the sets") : gettext("Back"));
  }

  #waitingFor() {
    const { turn, seat } = this.#view;
    if (this.#sending) return gettext("Sending your move…");
    if (turn === null) return "";
    if (this.#view.paused) return whyPaused(this.#view);
    if (this.#view.skipping) return gettext("Skipping ahead…");
    if (turn !== seat) return gettext("%(name)s’s turn", { name: nameOf(turn, this.#view) });
    if (this.#view.players[turn]?.resigned) return gettext("A bot is playing your cards");
    return gettext("One moment…");
  }

  #instruction() {
    const { legal, rules } = this.#view;
    const { group, wanted, target } = this.#asking;
    if (this.#preparing) {
      if (wanted) return gettext("Next turn: who will you ask?");
      return group ? gettext("Next turn: which card?") : gettext("Next turn: which set?");
    }
    if (legal.pass) return gettext("You have no cards. Who goes next?");
    if (!legal.ask) return gettext("Nothing is left to ask for. Claim a set!");
    if (this.offered) return gettext("Your turn! Your ask is ready.");
    if (wanted) {
      const phrase = wantedPhrase(wanted, rules);
      if (rules.ask === "rank") return gettext("Who has %(ranks)s?", { ranks: phrase });
      return gettext("Who has %(card)s?", { card: phrase });
    }
    if (target !== null) return gettext("Ask %(name)s for what?", { name: nameOf(target, this.#view) });
    if (group) return this.#untouched ? gettext("Your turn! Pick a card.") : gettext("Ask for which card?");
    if (rules.teams) return gettext("Your turn! Pick a set.");
    return gettext("Your turn! Pick from your cards.");
  }

  #choices() {
    const [view, asking, now] = [this.#view, this.#asking, this.#acting];
    const { legal, rules, counts } = view;
    const { offer, group, wanted } = asking;
    if (legal.pass) {
      const pass = (/** @type {string} */ name) => gettext("Pass to %(name)s", { name });
      return playerChoices(legal.pass.targets, castOf(view), counts, pass,
        (target) => this.#send({ type: "pass", target }));
    }
    if (!offer) return null;
    if (this.offered) return row("prepared", this.#preparedChoices());
    if (wanted) {
      const ask = (/** @type {string} */ name) => askInWords(name, wanted, view, now);
      return playerChoices(offer.targets, castOf(view), now ? counts : null, ask, (seat) =>
        this.#choose(() => (asking.target = seat)));
    }
    if (group) {
      return cardChoices(groupOf(rules, group), view, offer.wanted, (card) =>
        this.#choose(() => (asking.wanted = card)));
    }
    if (!rules.teams) return null;
    return groupChoices(asking.groups, view.hand, (id) =>
      this.#choose(() => asking.chooseGroup(id)));
  }

  /** @param {string} skip The words on that button, if there is one. */
  #meanwhile(skip) {
    const look = { class: "button button--small button--on-felt" };
    const buttons = this.#mayPrepare ? this.#preparedChoices() : [];
    // Elsewhere the hand itself has everything that can be asked for.
    if (this.#mayPrepare && buttons.length === 0 && this.#view.rules.teams) {
      buttons.push(button("prepare", () => this.#prepare(), look, gettext("Prepare an ask")));
    }
    if (skip) buttons.push(button("skip", () => this.#skip(), look, skip));
    return buttons.length > 0 && row("meanwhile", buttons);
  }

  #preparedChoices() {
    const { ask } = this.#prepared;
    if (!ask) return [];
    const make = this.#acting ? () => this.#sendAsk(ask) : null;
    return preparedChoices(ask, castOf(this.#view), make, () => {
      this.#prepared.set(null);
      this.#draw();
      this.focus();
    });
  }

  #prepare() {
    this.#preparing = true;
    this.#draw();
    this.focus();
  }

  #skip() {
    byId("prompt").focus({ preventScroll: true });
    this.#command?.("skip");
  }

  /** @param {string} id */
  #tapHand(id) {
    const askable = this.#asking.groups.some((group) => group.id === id);
    if (this.#view.paused) {
      warn(gettext("The game is paused."));
    } else if (askable && (this.#acting || this.#mayPrepare)) {
      this.#choose(() => {
        this.#asking.chooseGroup(id);
        this.#preparing = this.#mayPrepare && this.#asking.group !== null;
      });
    } else if ((this.#ready || this.#mayPrepare) && this.#view.status === "playing") {
      if (isMyTurn(this.#view) || this.#mayPrepare) warn(gettext("You can’t ask for any of those."));
      else warn(gettext("It is not your turn yet."));
    }
  }

  #stepBack() {
    const asking = this.#asking;
    if (!this.#acting && !this.#preparing) return;
    this.#choose(() => {
      const hadGroup = asking.group !== null;
      asking.stepBack();
      if (asking.group === null && !(hadGroup && asking.rules.teams)) this.#preparing = false;
    });
  }

  /** @param {() => unknown} change */
  #choose(change) {
    const now = this.#acting;
    if (!this.#asking.offer || !(now || this.#mayPrepare)) return;
    change();
    this.#untouched = false;
    this.#lastGroup = this.#asking.group ?? this.#lastGroup;
    const { ask } = this.#asking;
    if (ask && now) return void this.#sendAsk(ask);
    if (ask) this.#prepared.set(ask);
    if (!now && (ask || !this.#preparing)) this.#startOver();
    this.#draw();
    if (!ask) return this.focus();
    announce(this.#inWords(ask));
    // No key does anything there, so the focus can safely move to the ask when the turn comes.
    byId("prompt").focus({ preventScroll: true });
  }

  #startOver() {
    this.#asking.clear();
    this.#preparing = false;
    this.#untouched = true;
  }

  /** @type {(event: GameEvent, view: View) => void} */
  #noteOwnAsk(event, { seat }) {
    if (event.type === "asked" && isOwnAsk(event, seat)) this.#lastWanted = event.wanted;
  }

  /** @param {Ask} ask */
  #inWords({ wanted, target }) {
    return askInWords(nameOf(target, this.#view), wanted, this.#view, this.#acting);
  }

  /** @param {Ask} ask */
  #sendAsk({ wanted, target }) {
    return this.#send({ type: "ask", target, [this.#view.rules.ask]: wanted });
  }

  /** @param {Record<string, unknown>} action */
  async #send(action) {
    this.#sending = true;
    this.#draw();
    this.focus();
    const reply = await this.#sendMove(action, this.#view.seq);
    this.#sending = false;
    if (reply.type === "ok") this.#awaited = reply.seq;
    if (reply.type === "ok" || reply.code === "lost") {
      this.#startOver();
    } else {
      // The card stays chosen, so one tap on a player asks again.
      this.#asking.target = null;
      const overtaken = gettext(
        "Something happened just before your move, so it was not made. Check it and try again.",
      );
      warn(reply.code === "stale" ? overtaken : reply.detail);
    }
    this.#draw();
  }
}
