/** The claim sheet: pick a set, say who has what, check it, and see the truth. */

import { el, redraw } from "../lib/dom.js";
import { groupOf } from "../board/groups.js";
import { isMove } from "../board/positions.js";
import { capitalised, sentence } from "../board/sentences.js";
import { gettext } from "../lib/messages.js";
import { groupChoices } from "./choices.js";
import { claimResult, handSizes, holderRows, notesAgainst, wholeClaim } from "./claim-steps.js";
import { repeatAsks } from "./log.js";
import { hasNotebook, loadMarks } from "./notes.js";
import { button, byId, dialogById, warn } from "./page.js";
import { castOf, isMyTurn } from "./view.js";

/** @import { Claimed, GameEvent } from "../board/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Marks } from "../notebook/marks.js" */
/** @import { Noted } from "./claim-steps.js" */
/** @import { Command, SendMove, View } from "./types.js" */

/** It follows the newest view, not the board, so that a claim is never behind the game. */
export class ClaimSheet {
  dialog = dialogById("claim-sheet");
  #view;
  #command;
  #sendMove;
  /** @type {string | null} */
  #group = null;
  /** The teammates named so far. The player's own cards are read from the hand as it now is. */
  #named = /** @type {Record<string, number>} */ ({});
  /** @type {Marks | null} */
  #marks = null;
  /** @type {Noted} */
  #noted = (card, seat) => this.#marks?.at(card, seat) ?? null;
  #checking = false;
  #sending = false;
  /** @type {Claimed | null} */
  #result = null;
  #problem = "";
  #openedOutOfTurn = false;
  /** The count of moves when the extra minute was last asked for. */
  #extendedAt = -1;

  /**
   * @param {View} view
   * @param {Command} command
   * @param {SendMove} sendMove
   */
  constructor(view, command, sendMove) {
    this.#view = view;
    this.#command = command;
    this.#sendMove = sendMove;
    this.dialog.addEventListener("notes", (event) => this.#openFromNotes(/** @type {CustomEvent} */ (event).detail));
  }

  /** Opens at the choices that were left, if there are any. */
  open() {
    if (this.#result) this.#group = this.#result = null;
    if (this.#group === null) this.#problem = byId("claim-news").textContent = "";
    this.#openedOutOfTurn = !isMyTurn(this.#view);
    this.dialog.showModal();
    this.#goTo(this.#group, this.#problem, this.#sending);
    this.#extend();
    this.#fetchNotes();
  }

  /** @param {{group: string, marks: Marks}} notes The notebook's open page. */
  #openFromNotes({ group, marks }) {
    if (!this.#sending) {
      [this.#marks, this.#result] = [marks, null];
      this.#goTo(null); // Or rows that were left at this set would keep their old ticks.
      this.#group = group;
      this.#named = this.#fromNotes(groupOf(this.#view.rules, group).cards);
      byId("claim-news").textContent = "";
    }
    this.open();
  }

  /** A claim can be made without them, so nothing is said if they do not come. */
  async #fetchNotes() {
    const { id, seat } = this.#view;
    if (seat === null || !hasNotebook(this.#view)) return;
    const marks = await loadMarks(id, seat).catch(() => null);
    if (this.#view.seat !== seat) return;
    this.#marks = marks;
    await marks?.sync();
    if (this.dialog.open) this.#draw();
  }

  /**
   * The cards that exactly one teammate is marked as having. Nothing is worked out from the rest.
   * @param {string[]} cards
   * @returns {Record<string, number>}
   */
  #fromNotes(cards) {
    return Object.fromEntries(cards.flatMap((card) => {
      const marked = this.#teammates.filter((seat) => this.#noted(card, seat) === "has");
      return marked.length === 1 && !this.#view.hand.includes(card) ? [[card, marked[0]]] : [];
    }));
  }

  get #teammates() {
    const { rules: { sides }, seat } = this.#view;
    return sides.flatMap((side, other) => (other !== seat && side === sides[seat ?? 0] ? other : []));
  }

  /** With one teammate, there is nobody to choose between. */
  get #onlyTeammate() {
    return this.#teammates.length === 1 ? this.#teammates[0] : undefined;
  }

  /** @param {View} view Another player's. */
  forget(view) {
    this.dialog.close();
    this.#view = view;
    this.#result = this.#marks = null;
    if (view.rules.teams) this.#goTo(null);
  }

  /** Asks for the minute that a claim adds to a turn, whichever of the two began first. */
  async #extend() {
    const { can, moves } = this.#view;
    if (!this.dialog.open || this.#result || !can.includes("extend")) return;
    if (this.#extendedAt === moves) return;
    this.#extendedAt = moves;
    if (!(await this.#command("extend"))) this.#extendedAt = -1;
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} events
   */
  update(view, events) {
    const before = this.#view;
    this.#view = view;
    // Choices left in a closed sheet are kept up to date too.
    if (this.dialog.open || this.#group !== null) this.#follow(before, events);
    this.#extend();
  }

  /**
   * @param {View} before
   * @param {GameEvent[]} events
   */
  #follow(before, events) {
    const view = this.#view;
    if (this.#result) return this.#draw();
    // The sheet hides the board, so it reports what happens there.
    const move = events.findLast(isMove);
    const news = move && sentence(move, castOf(view));
    if (news) byId("claim-news").textContent = gettext("Meanwhile: %(news)s", { news });
    const claim = events.findLast((e) => e.type === "claimed" && e.group === this.#group);
    if (claim?.type === "claimed" && claim.seat === view.seat) {
      this.#result = claim;
      byId("claim-news").textContent = "";
      return this.#goTo(this.#group);
    }
    if (view.result) return this.dialog.close();
    if (this.#group !== null) {
      const { name, phrase: set, cards } = groupOf(view.rules, this.#group);
      if (view.books.some((book) => book.group === this.#group)) {
        return this.#goTo(null, capitalised(gettext("%(set)s have just been claimed.", { set })));
      }
      if (cards.some((card) => view.hand.includes(card) !== before.hand.includes(card))) {
        // Translators: the set has no article here: "low clubs".
        const changed = gettext("Your %(set)s have changed. Check the claim again.", { set: name });
        // Always a step back from "Claim it", which a finger may already be on its way to.
        return this.#goTo(this.#onlyTeammate === undefined ? this.#group : null, changed);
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
    if (this.dialog.open) byId("claim-title").focus();
  }

  /** @param {string[]} cards */
  #holders(cards) {
    const { hand, seat } = this.#view;
    const known = cards.map((card) =>
      [card, hand.includes(card) ? seat : this.#onlyTeammate ?? this.#named[card]]);
    return /** @type {Record<string, number>} */ (Object.fromEntries(known));
  }

  #draw() {
    const view = this.#view;
    const paused = !view.legal.claim && !this.#result && !this.#sending;
    const problem = paused
      ? gettext("You can’t claim just now. Your choices will wait.")
      : this.#problem;
    redraw(byId("claim-problem"), problem, () => [
      problem && el("p", { class: "notice notice--warning" }, problem),
    ]);
    const turn = this.#turnSign();
    redraw(byId("claim-turn"), turn, () => [turn && el("p", { class: "claim__turn" }, turn)]);
    const [title, body, actions] = this.#step();
    const step = [this.#group, this.#checking, this.#result, view.players];
    byId("claim-title").textContent = title;
    const cards = this.#group ? groupOf(view.rules, this.#group).cards : [];
    const notes = cards.map((card) => view.counts.map((_, seat) => this.#noted(card, seat)));
    redraw(byId("claim-body"), [step, view.hand, view.counts, view.books, notes], () => body);
    const followed = view.history === "full" && !this.#result ? this.#group : null;
    byId("claim-asks").hidden = !followed;
    repeatAsks(byId("claim-log"), followed);
    const enabled = actions.map((action) => !action.disabled);
    redraw(byId("claim-actions"), [step, enabled], () => actions);
  }

  /** The sheet hides the dock, which is where the turn shows. */
  #turnSign() {
    const view = this.#view;
    if (!this.#openedOutOfTurn || !isMyTurn(view)) return "";
    return this.#extendedAt === view.moves && !view.can.includes("extend")
      ? gettext("It’s your turn. You have an extra minute for your claim.")
      : gettext("It’s your turn.");
  }

  /** @returns {[string, Child[], HTMLButtonElement[]]} */
  #step() {
    const view = this.#view;
    const { rules } = view;
    const close = () => this.dialog.close();
    const asksWho = this.#onlyTeammate === undefined;
    const leave = button("close", close, { disabled: this.#sending }, gettext("Close"));
    if (this.#group === null) {
      const inPlay = rules.groups.filter(({ id }) => !view.books.some((b) => b.group === id));
      const help = asksWho && el("p", { class: "muted small" },
        gettext("Next, say who on your team has each card."));
      const choices = groupChoices(inPlay, view.hand, (id) => this.#goTo(id));
      return [gettext("Claim which set?"), [help, choices], [leave]];
    }
    const group = groupOf(rules, this.#group);
    const set = group.phrase;
    const main = { class: "button button--primary" };
    if (this.#result) {
      const done = button("done", close, main, gettext("Carry on"));
      return [capitalised(set), claimResult(group, this.#result, castOf(view)), [done]];
    }
    const holders = this.#holders(group.cards);
    const sizes = handSizes(this.#teammates, view);
    if (this.#checking || !asksWho) {
      const disabled = this.#sending || !view.legal.claim;
      const whole = [!asksWho && sizes, wholeClaim(group, holders, castOf(view)), notesAgainst(group, view, this.#noted)];
      return [gettext("Claim %(set)s?", { set }), whole, [
        leave,
        button("back", () => this.#goTo(asksWho ? group.id : null), { disabled: this.#sending }, gettext("Change")),
        button("send", () => this.#send(group.cards), { ...main, disabled }, gettext("Claim it")),
      ]];
    }
    const rows = holderRows(group, holders, this.#teammates, castOf(view), (card, holder) => {
      this.#named[card] = holder;
      this.#draw();
    }, view.hand, this.#noted);
    const noted = Object.entries(this.#fromNotes(group.cards));
    const fillIn = () => {
      for (const [card, holder] of noted) {
        byId("claim-body").querySelector(`[data-key="${card}-${holder}"]`)?.closest("label")?.click();
      }
    };
    const top = el("div", { class: "claim__top" }, sizes,
      noted.length > 0 && button("notes", fillIn, { class: "button button--small" }, gettext("Fill in from notes")));
    const disabled = Object.values(holders).some((holder) => holder === undefined);
    return [gettext("Who has %(set)s?", { set }), [top, rows], [
      leave,
      button("back", () => this.#goTo(null), {}, gettext("Back")),
      button("check", () => this.#goTo(group.id, "", true), { ...main, disabled }, gettext("Check")),
    ]];
  }

  /** @param {string[]} cards Their holders are read now: a button outlasts what it was drawn with. */
  async #send(cards) {
    const holders = this.#holders(cards);
    this.#sending = true;
    this.#goTo(this.#group, "", true);
    const reply = await this.#sendMove({ type: "claim", holders }, this.#view.seq);
    this.#sending = false;
    if (reply.type === "error" && reply.code !== "lost") {
      const overtaken = gettext("Someone moved just before you. Check your claim, then send it again.");
      // Past the checking step, the sheet already says what has changed.
      if (this.#checking) this.#problem = reply.code === "stale" ? overtaken : reply.detail;
      if (!this.dialog.open) warn(this.#problem);
    }
    this.#draw();
  }
}
