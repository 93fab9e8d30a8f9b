/** The notebook's tab. Every mark in it is the player's own: nothing here follows from a move. */

import { groupOf } from "../board/groups.js";
import { el, fill, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { lastAsked, movesShown, repeatAsks } from "../table/log.js";
import { groupChip } from "../table/log-filter.js";
import { loadMarks } from "../table/notes.js";
import { announce, button, byId } from "../table/page.js";
import { castOf } from "../table/view.js";
import "./marks.js"; // With the rest, so that the squares never show without it.
import { squares } from "./squares.js";
import { markInWords } from "./words.js";

/** @import { View } from "../table/types.js" */
/** @import { Kind, Marks } from "./marks.js" */

/** @type {Kind[]} Each tap gives a square the next. */
const KINDS = ["has", "has_not", "maybe", null];
/** Thirteen ranks, in as many columns as a thumb can tell apart. */
const RANKS_ACROSS = [[0, 5], [5, 9], [9, 13]];
/** How soon a mark from another device shows, while the notebook is in view. */
const SYNC_MS = 10_000;

/** @type {Map<number | null, string>} The group that each seat last turned to. */
const turnedTo = new Map();

/** @param {HTMLElement} section */
export function mountNotebook(section) {
  /** @type {Notebook | undefined} */
  let notebook;
  return {
    refresh: (/** @type {View} */ view) => (notebook ??= new Notebook(section, view)).refresh(view),
    close: () => notebook?.close(),
  };
}

class Notebook {
  #chips = el("div", { class: "chips", role: "group", "aria-label": gettext("Cards to show") });
  #pages = el("div", { class: "notebook__pages" });
  #trouble = el("p", { class: "notebook__trouble", role: "status" });
  #asks = el("ol", { class: "log log--brief plain-list", "aria-label": gettext("Asks for these cards") });
  #claim = button("claim-notes", () => this.#fillClaim(), { class: "button button--small" },
    gettext("Claim from these notes"));
  #closed = new AbortController();
  #timer = setInterval(() => this.#sync(), SYNC_MS);
  #view;
  /** @type {Marks | null} */
  #marks = null;
  /** @type {string | null} Null where ranks are asked for, which all show at once. */
  #group = null;

  /**
   * @param {HTMLElement} section
   * @param {View} view
   */
  constructor(section, view) {
    this.#view = view;
    const { rules, seat, id } = view;
    const key = el("p", { class: "notebook__key" },
      el("span", { "data-mark": "has" }, gettext("has")),
      el("span", { "data-mark": "has_not" }, gettext("has not")),
      el("span", { "data-mark": "maybe" }, gettext("maybe")),
      el("span", { class: "is-own" }, gettext("yours")),
      el("span", {}, gettext("Tap a square to change it. Only you see these.")));
    const byCard = rules.ask === "card";
    fill(section, el("div", { class: "notebook" },
      byCard && this.#chips, this.#pages, this.#trouble, key, rules.teams && this.#claim, byCard && this.#asks));
    if (byCard) {
      fill(this.#chips, ...rules.groups.map((group) => groupChip(group, () => this.#turnTo(group.id))));
      this.#group = turnedTo.get(seat) ?? lastAsked() ?? groupOf(rules, view.hand[0] ?? rules.groups[0].id).id;
    }
    const { signal } = this.#closed;
    loadMarks(id, seat ?? 0).then((marks) => {
      if (signal.aborted) return;
      this.#marks = marks;
      marks.addEventListener("change", () => this.#paint(), { signal });
      document.addEventListener("visibilitychange", () => this.#sync(), { signal });
      this.#sync();
      this.#paint();
    });
  }

  /** @param {View} view */
  refresh(view) {
    this.#view = view;
    const { rules, players } = view;
    const ranks = rules.groups.map(({ id }) => id);
    const pages = this.#group
      ? [groupOf(rules, this.#group).cards]
      : RANKS_ACROSS.map((range) => ranks.slice(...range));
    redraw(this.#pages, [pages, players.map((player) => player?.name)], () =>
      pages.map((subjects) => squares(subjects, view, (subject, holder) => this.#tapped(subject, holder))));
    repeatAsks(this.#asks, this.#group);
    this.#paint();
  }

  close() {
    this.#closed.abort();
    clearInterval(this.#timer);
    repeatAsks(this.#asks, null);
  }

  #sync() {
    if (!document.hidden) this.#marks?.sync();
  }

  /** @param {string} group */
  #turnTo(group) {
    turnedTo.set(this.#view.seat, (this.#group = group));
    this.refresh(this.#view);
  }

  /**
   * @param {string} subject
   * @param {number} holder
   */
  #tapped(subject, holder) {
    if (!this.#marks) return;
    const mark = KINDS[(KINDS.indexOf(this.#marks.at(subject, holder)) + 1) % KINDS.length];
    if (this.#group) turnedTo.set(this.#view.seat, this.#group);
    this.#marks.set(subject, holder, mark, movesShown());
    announce(markInWords({ subject, holder, mark }, castOf(this.#view)));
  }

  #fillClaim() {
    const detail = { group: this.#group, marks: this.#marks };
    byId("claim-sheet").dispatchEvent(new CustomEvent("notes", { detail }));
  }

  /** Changes the squares where they stand, so that quick taps all land. */
  #paint() {
    const [marks, cast, { rules, options, hand, books }] = [this.#marks, castOf(this.#view), this.#view];
    const booksInGroup = options.book === 2 ? 2 : 1;
    const isOut = (/** @type {string} */ id) => books.filter(({ group }) => group === id).length === booksInGroup;
    for (const chip of this.#chips.querySelectorAll("button")) {
      chip.setAttribute("aria-pressed", String(chip.value === this.#group));
      chip.classList.toggle("is-out", isOut(chip.value));
    }
    for (const column of this.#pages.querySelectorAll("[data-subject]")) {
      const subject = column.getAttribute("data-subject") ?? "";
      const group = groupOf(rules, subject);
      const cards = this.#group ? [subject] : group.cards;
      column.classList.toggle("is-own", cards.some((card) => hand.includes(card)));
      column.classList.toggle("is-out", isOut(group.id));
    }
    for (const square of this.#pages.querySelectorAll("button")) {
      const [subject, seat] = (square.dataset.key ?? "").split("@");
      const mark = marks?.at(subject, Number(seat)) ?? null;
      square.dataset.mark = mark ?? "";
      square.setAttribute("aria-label", markInWords({ subject, holder: Number(seat), mark }, cast));
    }
    this.#claim.disabled = !this.#group || isOut(this.#group);
    const trouble = marks?.failed ? troubleWith(marks) : "";
    if (this.#trouble.textContent !== trouble) this.#trouble.textContent = trouble;
  }
}

/** @param {Marks} marks */
function troubleWith({ unsaved, refused }) {
  if (!unsaved) return gettext("Your saved notes could not be fetched just now.");
  if (refused) return gettext("Not saved yet. Reload the page to save your notes.");
  return gettext("Not saved yet. Keep this page open until the connection is back.");
}
