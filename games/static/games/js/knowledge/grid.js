/** The grid of what could be known: cards or ranks against players, with reasons on a tap. */

import { decoration, el, fill, redraw, spoken } from "../lib/dom.js";
import { groupLabel, groupOf } from "../board/groups.js";
import { capitalised, who } from "../board/sentences.js";
import { gettext } from "../lib/messages.js";
import { explanation } from "./explanation.js";
import { head, key, paint, subjectLabel } from "./parts.js";
import { percent, statement } from "./words.js";

/** @import { Cast } from "../board/types.js" */
/** @import { Cell, Known, Reasons, Row } from "./types.js" */

/**
 * @typedef {object} Sheet One position's grid.
 * @property {Known} known
 * @property {Cast} cast
 * @property {(cell: Cell) => Promise<Reasons>} reasons
 * @property {string | null} [topic] The group in play, which is shown until another is picked.
 * @property {(cell: Cell) => boolean} [reallyHolds] Marks the truth, where all hands are open.
 * @property {(move: number) => HTMLElement} [moveLink]
 */

const ALL = "all";

export class KnowledgeGrid {
  #picker = el("div", {
    class: "known__groups", role: "group", "aria-label": gettext("Cards to show"),
  });
  #switch = el("div", {
    class: "segmented segmented--block known__switch", role: "group", "aria-label": gettext("Chances to show"),
  });
  #table = el("table", { class: "known__table" });
  #key = el("p", { class: "known__key" });
  #why = el("div", { class: "known__why", role: "status" });
  element = el("div", { class: "known" }, this.#switch, this.#picker, this.#table, this.#key);

  /** @type {Sheet | null} */
  #sheet = null;
  /** @type {string | null} */
  #picked = null;
  /** @type {Cell | null} */
  #open = null;
  /** Whether the figures read how people ask, or rest on proofs alone. */
  #likely = true;

  /**
   * @param {Sheet} sheet
   * @param {Cell | null} [cell] A square to explain.
   */
  show(sheet, cell = null) {
    this.#sheet = sheet;
    if (cell && this.#picked !== ALL) this.#picked = null;
    this.open(cell);
  }

  /** @param {string} subject Its group is shown from now on. */
  turnTo(subject) {
    if (this.#sheet && this.#picked !== ALL)
      this.#picked = groupOf(this.#sheet.cast.rules, subject).id;
    this.open(null);
  }

  /** @param {Cell | null} cell */
  open(cell) {
    const sheet = this.#sheet;
    if (!sheet) return;
    const row = sheet.known.rows.find(({ subject }) => subject === cell?.subject);
    this.#open = row ? cell : null;
    this.#draw(sheet);
    if (row && cell) this.#explain(sheet, cell, this.#figures(row).chances[cell.seat]);
  }

  /** @param {Row} row */
  #figures(row) {
    return this.#likely ? { chances: row.likely, pond: row.likely_pond } : row;
  }

  /**
   * @param {boolean} likely
   * @param {string} label
   */
  #switchButton(likely, label) {
    const onclick = () => {
      this.#likely = likely;
      this.open(this.#open && { ...this.#open });
    };
    const state = { "aria-pressed": String(likely === this.#likely), "data-key": String(likely) };
    return el("button", { type: "button", ...state, onclick }, label);
  }

  /** @param {Sheet} sheet */
  #draw(sheet) {
    const { known, cast } = sheet;
    const byRank = cast.rules.ask === "rank";
    const groups = [...new Set(known.rows.map((row) => row.group))];
    const shown = byRank ? ALL : this.#groupToShow(sheet, groups);
    redraw(this.#switch, this.#likely, () => [
      this.#switchButton(true, gettext("What is likely")),
      this.#switchButton(false, gettext("Proofs only")),
    ]);
    this.#picker.hidden = byRank || groups.length < 2;
    redraw(this.#picker, [groups, shown], () =>
      [...groups, ALL].map((id) => this.#groupButton(id, id === shown, cast)),
    );

    const rowsOf = (/** @type {string} */ id) => known.rows.filter((row) => row.group === id);
    const blocks = byRank ? [known.rows] : (shown === ALL ? groups : [shown]).map(rowsOf);
    const truth = known.rows.map(({ subject, chances }) =>
      chances.map((_, seat) => sheet.reallyHolds?.({ subject, seat })),
    );
    const names = cast.rules.sides.map((_, seat) => who(seat, cast));
    this.#switch.hidden = this.#table.hidden = this.#key.hidden = groups.length === 0;
    this.#table.dataset.seats = String(names.length);
    redraw(this.#table, [blocks, truth, names, known.seat, this.#open, this.#likely], () => [
      el("caption", { class: "visually-hidden" }, gettext("Who has what")),
      head(known, cast),
      ...blocks.map((rows) => el("tbody", {}, ...rows.flatMap((row) => this.#row(sheet, row)))),
    ]);
    fill(this.#key, ...key(known.exact, this.#likely, Boolean(sheet.reallyHolds)));
  }

  /**
   * @param {Sheet} sheet
   * @param {string[]} groups Those still in play.
   */
  #groupToShow({ cast, topic }, groups) {
    if (this.#picked === ALL) return ALL;
    const opened = this.#open && groupOf(cast.rules, this.#open.subject).id;
    return [opened, this.#picked, topic].find((id) => id && groups.includes(id)) ?? groups[0];
  }

  /**
   * @param {string} id
   * @param {boolean} pressed
   * @param {Cast} cast
   */
  #groupButton(id, pressed, cast) {
    const group = id === ALL ? null : groupOf(cast.rules, id);
    const onclick = () => {
      this.#picked = this.#picked === id ? null : id;
      this.open(null);
    };
    const label = group ? capitalised(group.name) : gettext("All cards");
    const state = { "aria-pressed": String(pressed), "aria-label": label, "data-key": id };
    return el(
      "button",
      { type: "button", title: label, ...state, onclick },
      group ? groupLabel(group) : gettext("All"),
    );
  }

  /**
   * @param {Sheet} sheet
   * @param {Row} row
   */
  #row(sheet, row) {
    const [{ subject }, { chances, pond }] = [row, this.#figures(row)];
    const squares = chances.map((chance, seat) => {
      const cell = { subject, seat };
      const isOpen = this.#open?.subject === subject && this.#open.seat === seat;
      const isTrue = sheet.reallyHolds?.(cell) ?? false;
      const truth = isTrue ? [gettext("It is really there.")] : [];
      const button = el("button", {
        type: "button",
        "data-key": `${subject}@${seat}`,
        "aria-expanded": String(isOpen),
        "aria-label": [statement(cell, chance, sheet.cast), ...truth].join(" "),
        onclick: () => this.open(isOpen ? null : cell),
      });
      paint(button, chance).classList.toggle("is-true", isTrue && chance < 1);
      return el("td", {}, button);
    });
    const inPond =
      pond !== null && el("td", {}, decoration(paint(el("span"), pond)), spoken(percent(pond)));
    const line = el(
      "tr",
      {},
      el("th", { scope: "row" }, ...subjectLabel(subject, sheet.cast)),
      ...squares,
      inPond,
    );
    if (this.#open?.subject !== subject) return [line];
    return [line, el("tr", {}, el("td", { colspan: line.cells.length }, this.#why))];
  }

  /**
   * @param {Sheet} sheet
   * @param {Cell} cell
   * @param {number} chance
   */
  async #explain(sheet, cell, chance) {
    const claim = el("p", {}, el("b", {}, statement(cell, chance, sheet.cast)));
    fill(this.#why, claim);
    const [grounds, ...rest] = await sheet.reasons(cell).then(
      (reasons) => explanation(reasons, cell, sheet),
      (/** @type {Error} */ error) => [error.message],
    );
    if (this.#sheet !== sheet || this.#open !== cell) return;
    claim.append(" ", grounds || "");
    fill(this.#why, claim, ...rest);
    this.#why.scrollIntoView({ block: "nearest" });
  }
}
