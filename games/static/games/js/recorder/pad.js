/** Where an entry is tapped in: who, the set, the card, and then an opponent's answer or a claim. */

import { groupLabel, groupOf } from "../board/groups.js";
import { seatName } from "../board/names.js";
import { avatar } from "../board/seat.js";
import { capitalised, nameOf } from "../board/sentences.js";
import { cardElement } from "../cards.js";
import { announce } from "../layers/shelf.js";
import { decoration, el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { button, byId } from "../table/page.js";
import { openClaim } from "./claim.js";
import { cardsOf, claimedCards, lastHandedTo, team } from "./entries.js";
import { Picker } from "./picker.js";

/** @import { Cast, Group } from "../board/types.js" */
/** @import { Entry } from "./types.js" */

/**
 * @typedef {object} Moment The place in the game at which the entry will go.
 * @property {Cast} cast
 * @property {Entry[]} before
 * @property {number | null} likely Who probably moves.
 */

export class Pad {
  #enter;
  /** @type {Moment | null} */
  #moment = null;
  /** @type {Entry | null} The one that is being corrected. */
  #old = null;
  /** @type {number | null} Whom the scorer chose, in place of the likely player. */
  #chosenSeat = null;
  /** @type {Group | null} */
  #group = null;
  /** @type {string | null} */
  #card = null;
  #seats = new Picker(byId("movers"), "player", (seat) => this.#change(() => (this.#chosenSeat = seat)));
  #sets = new Picker(byId("sets"), "set", (place) => this.#change(({ cast }) => {
    [this.#group, this.#card] = [cast.rules.groups[place], null];
  }));
  #cards = new Picker(byId("cards"), "card", (place) => this.#change(() => (this.#card = this.#group?.cards[place] ?? null)));

  /** @param {(entry: Entry) => void} enter */
  constructor(enter) {
    this.#enter = enter;
    byId("claim-button").addEventListener("click", () => this.#claim());
  }

  /** @param {Moment} moment */
  show(moment) {
    this.#moment = moment;
    this.#draw(moment);
  }

  /**
   * Begins another entry. An ask's set stays open, since the next is often of the same.
   * @param {Cast} cast
   * @param {{old?: Entry, last?: Entry}} [from]
   */
  reset({ rules }, { old, last } = {}) {
    const open = old ?? (last?.type === "ask" ? last : null);
    this.#old = old ?? null;
    this.#chosenSeat = old?.seat ?? null;
    this.#group = open && groupOf(rules, cardsOf(open)[0]);
    this.#card = old?.type === "ask" ? old.card : null;
  }

  get #seat() {
    return this.#chosenSeat ?? this.#moment?.likely ?? null;
  }

  /** @param {(moment: Moment) => unknown} change */
  #change(change) {
    if (!this.#moment) return;
    change(this.#moment);
    this.#draw(this.#moment);
  }

  /** @type {(place: number, hit: boolean) => void} */
  #answer(place, hit) {
    const [seat, card, moment] = [this.#seat, this.#card, this.#moment];
    if (seat === null || !card || !moment) return announce(byId("prompt").textContent ?? "");
    this.#enter({ type: "ask", seat, target: team(seat, moment.cast, false)[place], card, hit });
  }

  #claim() {
    const [seat, group, moment, old] = [this.#seat, this.#group, this.#moment, this.#old];
    if (seat === null || !group || !moment) return announce(byId("prompt").textContent ?? "");
    const written = old?.type === "claim" ? old : null;
    const handed = lastHandedTo(moment.before);
    const likely = { named: { ...handed, ...written?.holders }, actual: { ...handed, ...written?.actual } };
    openClaim(seat, group, moment.cast, likely, this.#enter);
  }

  /** @param {Moment} moment */
  #draw({ cast, before }) {
    const { rules } = cast;
    const [seat, group, card] = [this.#seat, this.#group, this.#card];
    const gone = claimedCards(before);
    this.#seats.show(rules.sides.map((_, each) =>
      ({ label: nameOf(each, cast), face: () => [avatar(each, cast), seatName(each, cast)] })), seat);
    this.#sets.show(rules.groups.map((each) => {
      const [set, faded] = [capitalised(each.name), gone.includes(each.cards[0])];
      return { label: faded ? gettext("%(set)s, claimed", { set }) : set, face: () => [groupLabel(each)], faded };
    }), rules.groups.findIndex(({ id }) => id === group?.id));
    /** @type {(string | null)[]} */
    const codes = group?.cards ?? rules.groups[0].cards.map(() => null);
    this.#cards.show(codes.map((code) => ({
      label: code ? capitalised(rules.cards[code].name) : gettext("face-down card"),
      face: () => [cardElement(code)],
      faded: !code,
    })), card ? codes.indexOf(card) : null);
    this.#drawAnswers(cast);
    byId("claim-button").setAttribute("aria-disabled", String(seat === null || !group));
    const prompt = this.#prompt(cast);
    redraw(byId("prompt"), prompt, () => [prompt]);
  }

  /** @param {Cast} cast */
  #prompt(cast) {
    if (this.#seat === null) return gettext("Who is asking or claiming?");
    const name = nameOf(this.#seat, cast);
    if (!this.#group) return gettext("%(name)s: which set?", { name });
    if (!this.#card) return gettext("%(name)s: which card?", { name });
    return gettext("Who was asked, and did they have it?");
  }

  /**
   * The buttons stay where they are, as a `Picker`'s do.
   * @param {Cast} cast
   */
  #drawAnswers(cast) {
    const [row, seat, old] = [byId("answers"), this.#seat, this.#old];
    const targets = team(seat ?? 0, cast, false);
    redraw(row, targets.length, () => targets.map((_, place) => el("div", { class: "answer" },
      decoration(el("p", { class: "answer__name" })),
      button(`yes-${place}`, () => this.#answer(place, true), { class: "choice outcome outcome--yes" }, gettext("Yes")),
      button(`no-${place}`, () => this.#answer(place, false), { class: "choice outcome" }, gettext("No")))));
    targets.forEach((target, place) => {
      const [heading, ...buttons] = row.children[place].children;
      const name = nameOf(target, cast);
      redraw(heading, [seat === null, target, cast.players], () => seat === null ? [] : [avatar(target, cast), seatName(target, cast)]);
      const labels = [gettext("Yes, %(name)s had it", { name }), gettext("No, %(name)s did not have it", { name })];
      buttons.forEach((each, at) => {
        each.setAttribute("aria-label", labels[at]);
        each.setAttribute("aria-disabled", String(seat === null || !this.#card));
        each.classList.toggle("is-chosen", old?.type === "ask" && old.target === target && old.hit === (at === 0));
      });
    });
  }
}
