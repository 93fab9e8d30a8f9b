/** The strip under the hand: whose turn it is and, on yours, what you can do. */

import { redraw } from "../lib/dom.js";
import { groupOf } from "../board/groups.js";
import { nameOf, wantedPhrase } from "../board/sentences.js";
import { gettext } from "../lib/messages.js";
import { Asking } from "./asking.js";
import { cardChoices, groupChoices, playerChoices } from "./choices.js";
import { Handles } from "./handles.js";
import { byId, warn } from "./page.js";
import { whyPaused } from "./pause-words.js";
import { castOf, isMyTurn } from "./view.js";

/** @import { Board } from "../board/board.js" */
/** @import { SendMove, View } from "./types.js" */

export class Dock {
  #view;
  #asking;
  #handles;
  #sendMove;
  /** False while the board is still acting out moves that the server has already made. */
  #caughtUp = true;
  #sending = false;
  /** The `seq` of this player's last move, which the board may not have reached yet. */
  #awaited = 0;
  /** @type {string | null} */
  #lastGroup = null;

  /**
   * @param {Board} board
   * @param {View} view
   * @param {SendMove} sendMove
   */
  constructor(board, view, sendMove) {
    this.#view = view;
    this.#sendMove = sendMove;
    this.#asking = new Asking(view.rules);
    this.#handles = new Handles(board, view, (id) => this.#tapHand(id), (seat) =>
      this.#choose(() => this.#asking.chooseTarget(seat)),
    );
    byId("dock").dataset.asks = view.rules.teams ? "sets" : view.rules.ask;
    const stepBack = () => this.#choose(() => this.#asking.stepBack());
    byId("back-button").addEventListener("click", stepBack);
    byId("play").addEventListener("keydown", ({ key }) => key === "Escape" && stepBack());
  }

  /**
   * @param {View} view What the board is showing.
   * @param {boolean} caughtUp
   */
  update(view, caughtUp) {
    if (view.seq < this.#view.seq) this.#awaited = 0;
    this.#view = view;
    this.#caughtUp = caughtUp;
    // What was chosen waits with the game.
    if (!view.paused) this.#asking.allow(view.legal.ask);
    this.#draw();
  }

  forget() {
    this.#asking.clear();
    this.#asking.allow(undefined);
    this.#lastGroup = null;
  }

  /** Puts the focus where the next move begins. */
  focus() {
    const next = this.#asking.group && byId("choices").querySelector("button:enabled");
    const place = next || this.#handles.restingPlace(this.#lastGroup) || byId("prompt");
    /** @type {HTMLElement} */ (place).focus({ preventScroll: true });
  }

  get #ready() {
    return this.#caughtUp && !this.#sending && this.#view.seq >= this.#awaited;
  }

  #draw() {
    const view = this.#view;
    const asking = this.#asking;
    const acting = this.#ready && isMyTurn(view);
    const { group, wanted, target } = asking;
    const prompt = acting ? this.#instruction() : this.#waitingFor();
    byId("dock").dataset.moves = String(view.moves);
    byId("dock").hidden = view.result !== null;
    byId("dock").classList.toggle("is-acting", acting);
    byId("back-button").hidden = !acting || (group === null && target === null);
    byId("claim-button").hidden = !view.legal.claim || (view.turn === view.seat && !acting);
    byId("claim-button").classList.toggle("button--primary", acting && !view.legal.ask);
    byId("claim-button").classList.toggle("button--on-felt", !acting || Boolean(view.legal.ask));
    byId("ticker").hidden = acting;
    redraw(byId("prompt"), prompt, () => [prompt]);
    const inputs = acting && [view.legal, view.hand, view.counts, view.players, group, wanted];
    redraw(byId("choices"), inputs, () => [acting && this.#choices()]);
    this.#handles.draw(view, acting ? asking : null);
  }

  #waitingFor() {
    const { turn, seat } = this.#view;
    if (this.#sending) return gettext("Sending your move…");
    if (turn === null) return "";
    if (this.#view.paused) return whyPaused(this.#view);
    if (turn !== seat) return gettext("%(name)s’s turn", { name: nameOf(turn, this.#view) });
    if (this.#view.players[turn]?.resigned) return gettext("A bot is playing your cards");
    return gettext("One moment…");
  }

  #instruction() {
    const { legal, rules } = this.#view;
    const { group, wanted, target } = this.#asking;
    if (legal.pass) return gettext("You have no cards. Who goes next?");
    if (!legal.ask) return gettext("Nothing is left to ask for. Claim a set!");
    if (wanted) {
      const phrase = wantedPhrase(wanted, rules);
      if (rules.ask === "rank") return gettext("Who has %(ranks)s?", { ranks: phrase });
      return gettext("Who has %(card)s?", { card: phrase });
    }
    if (target !== null) return gettext("Ask %(name)s for what?", { name: nameOf(target, this.#view) });
    if (group) return gettext("Ask for which card?");
    if (rules.teams) return gettext("Your turn! Pick a set.");
    return gettext("Your turn! Pick from your cards.");
  }

  #choices() {
    const view = this.#view;
    const { legal, rules, counts } = view;
    const asking = this.#asking;
    const { group, wanted } = asking;
    if (legal.pass) {
      const pass = (/** @type {string} */ name) => gettext("Pass to %(name)s", { name });
      return playerChoices(legal.pass.targets, castOf(view), counts, pass,
        (target) => this.#send({ type: "pass", target }));
    }
    if (!legal.ask) return null;
    if (wanted) {
      const phrase = wantedPhrase(wanted, rules);
      const ask = (/** @type {string} */ name) =>
        rules.ask === "rank"
          ? gettext("Ask %(name)s for %(ranks)s", { name, ranks: phrase })
          : gettext("Ask %(name)s for %(card)s", { name, card: phrase });
      return playerChoices(legal.ask.targets, castOf(view), counts, ask, (seat) =>
        this.#choose(() => (asking.target = seat)));
    }
    if (group) {
      return cardChoices(groupOf(rules, group), view, (card) =>
        this.#choose(() => (asking.wanted = card)));
    }
    if (!rules.teams) return null;
    return groupChoices(asking.groups, view.hand, (id) =>
      this.#choose(() => asking.chooseGroup(id)));
  }

  /** @param {string} id */
  #tapHand(id) {
    if (this.#view.paused) {
      warn(gettext("The game is paused."));
    } else if (this.#ready && this.#asking.groups.some((group) => group.id === id)) {
      this.#choose(() => this.#asking.chooseGroup(id));
    } else if (this.#ready && this.#view.status === "playing") {
      if (isMyTurn(this.#view)) warn(gettext("You can’t ask for any of those."));
      else warn(gettext("It is not your turn yet."));
    }
  }

  /** @param {() => unknown} change */
  #choose(change) {
    if (!this.#ready || !this.#view.legal.ask) return;
    change();
    this.#lastGroup = this.#asking.group ?? this.#lastGroup;
    const { action } = this.#asking;
    if (action) return void this.#send(action);
    this.#draw();
    this.focus();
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
      this.#asking.clear();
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
