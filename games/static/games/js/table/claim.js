/** The claim sheet: pick a set, say who has what, check it, and see the truth. */

import { el, redraw } from "../board/dom.js";
import { groupOf } from "../board/groups.js";
import { isMove } from "../board/positions.js";
import { sentence } from "../board/sentences.js";
import { groupChoices } from "./choices.js";
import { claimResult, holderRows, wholeClaim } from "./claim-steps.js";
import { button, byId, dialogById } from "./page.js";
import { isRepeat } from "./taps.js";
import { castOf } from "./view.js";

/** @import { Claimed, GameEvent } from "../board/types.js" */
/** @import { SendMove, View } from "./types.js" */

/** It follows the newest view, not the board, so that a claim is never behind the game. */
export class ClaimSheet {
  dialog = dialogById("claim-sheet");
  #view;
  #sendMove;
  /** @type {string | null} */
  #group = null;
  /** The teammates named so far. The player's own cards are read from the hand as it now is. */
  #named = /** @type {Record<string, number>} */ ({});
  #checking = false;
  #sending = false;
  /** @type {Claimed | null} */
  #result = null;
  #problem = "";

  /**
   * @param {View} view
   * @param {SendMove} sendMove
   */
  constructor(view, sendMove) {
    this.#view = view;
    this.#sendMove = sendMove;
  }

  open() {
    this.#result = null;
    byId("claim-news").textContent = "";
    this.dialog.showModal();
    this.#goTo(null);
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} events
   */
  update(view, events) {
    const before = this.#view;
    this.#view = view;
    if (!this.dialog.open || this.#result) return;
    // The sheet hides the board, so it reports what happens there.
    const move = events.findLast(isMove);
    if (move) byId("claim-news").textContent = `Meanwhile: ${sentence(move, castOf(view))}`;
    const claim = events.findLast((e) => e.type === "claimed" && e.group === this.#group);
    if (claim?.type === "claimed" && claim.seat === view.seat) {
      this.#result = claim;
      byId("claim-news").textContent = "";
      return this.#goTo(this.#group);
    }
    if (view.result) return this.dialog.close();
    if (this.#group !== null) {
      const { name, cards } = groupOf(view.rules, this.#group);
      if (view.books.some((book) => book.group === this.#group)) {
        return this.#goTo(null, `The ${name} have just been claimed.`);
      }
      if (cards.some((card) => view.hand.includes(card) !== before.hand.includes(card))) {
        return this.#goTo(this.#group, `Your ${name} have changed. Check the claim again.`);
      }
    }
    this.#draw();
  }

  /**
   * @param {string | null} group
   * @param {string} [problem]
   */
  #goTo(group, problem = "", checking = false) {
    if (group === null) this.#named = {};
    this.#group = group;
    this.#problem = problem;
    this.#checking = checking;
    this.#draw();
    byId("claim-title").focus();
  }

  /** @param {string[]} cards */
  #holders(cards) {
    const { hand, seat } = this.#view;
    const known = cards.map((card) => [card, hand.includes(card) ? seat : this.#named[card]]);
    return /** @type {Record<string, number>} */ (Object.fromEntries(known));
  }

  #draw() {
    const view = this.#view;
    const paused = !view.legal.claim && !this.#result && !this.#sending;
    const problem = paused ? "You can’t claim just now. Your choices will wait." : this.#problem;
    redraw(byId("claim-problem"), problem, () => [
      problem && el("p", { class: "notice notice--warning" }, problem),
    ]);
    const [title, body, actions] = this.#step();
    const step = [this.#group, this.#checking, this.#result, view.players];
    byId("claim-title").textContent = title;
    redraw(byId("claim-body"), [step, view.hand, view.counts, view.books], () => body);
    const enabled = actions.map((action) => !action.disabled);
    redraw(byId("claim-actions"), [step, enabled], () => actions);
  }

  /** @returns {[string, HTMLElement[], HTMLButtonElement[]]} */
  #step() {
    const view = this.#view;
    const { rules, seat } = view;
    const close = () => this.dialog.close();
    const cancel = button("cancel", close, { disabled: this.#sending }, "Cancel");
    if (this.#group === null) {
      const inPlay = rules.groups.filter(({ id }) => !view.books.some((b) => b.group === id));
      const help = el("p", { class: "muted small" }, "Next, say who on your team has each card.");
      const choices = groupChoices(inPlay, view.hand, (id) => this.#goTo(id));
      return ["Claim which set?", [help, choices], [cancel]];
    }
    const group = groupOf(rules, this.#group);
    const main = { class: "button button--primary" };
    if (this.#result) {
      const done = button("done", close, main, "Carry on");
      return [`The ${group.name}`, claimResult(group, this.#result, castOf(view)), [done]];
    }
    const holders = this.#holders(group.cards);
    if (this.#checking) {
      const disabled = this.#sending || !view.legal.claim;
      // On a phone this button takes the place of "Check".
      const send = (/** @type {Event} */ tap) => isRepeat(tap) || this.#send(holders);
      return [`Claim the ${group.name}?`, [wholeClaim(group, holders, castOf(view))], [
        cancel,
        button("back", () => this.#goTo(group.id), { disabled: this.#sending }, "Change"),
        button("send", send, { ...main, disabled }, "Claim it"),
      ]];
    }
    const teammates = rules.sides.flatMap((side, other) =>
      other !== seat && side === rules.sides[seat ?? 0] ? other : [],
    );
    const rows = holderRows(group, holders, teammates, view, (card, holder) => {
      this.#named[card] = holder;
      this.#draw();
    });
    const disabled = Object.values(holders).some((holder) => holder === undefined);
    return [`Who has the ${group.name}?`, rows, [
      cancel,
      button("back", () => this.#goTo(null), {}, "Back"),
      button("check", () => this.#goTo(group.id, "", true), { ...main, disabled }, "Check"),
    ]];
  }

  /** @param {Record<string, number>} holders */
  async #send(holders) {
    this.#sending = true;
    this.#goTo(this.#group, "", true);
    const reply = await this.#sendMove({ type: "claim", holders }, this.#view.seq);
    this.#sending = false;
    if (reply.type === "error" && this.#checking) {
      const overtaken = "Someone moved just before you. Check your claim, then send it again.";
      this.#problem = reply.code === "stale" ? overtaken : reply.detail;
    }
    this.#draw();
  }
}
