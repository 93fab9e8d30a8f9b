/** The end of a game: the result, the ratings, and the way on to its replay. */

import { el, redraw } from "../board/dom.js";
import { avatar, playerNote } from "../board/seat.js";
import { capitalised, listed, teamName, who } from "../board/sentences.js";
import { byId, dialogById } from "./page.js";
import { playSound } from "./sound.js";
import { castOf, positionOf } from "./view.js";

/** @import { SeatResult, View } from "./types.js" */

/** @type {Record<string, string>} */
const ENDINGS = {
  decided: "The other team could no longer catch up.",
  stalled: "The game was going nowhere, so it was scored as it stood.",
  resignation: "The other side resigned.",
  abandoned: "Nobody was left to finish the game.",
};

export class Ending {
  #dialog = dialogById("result-sheet");
  #shown = false;

  /**
   * @param {View} view
   * @param {boolean} justNow Whether the game ended while this page was open.
   */
  update(view, justNow) {
    byId("ending").hidden = !view.result;
    if (!view.result) return;
    const title = headline(view);
    byId("ending-title").textContent = byId("result-title").textContent = title;
    byId("result-reason").textContent = ENDINGS[view.result.ending] ?? "";
    byId("result-unrated").textContent = view.rated ? "" : `Not rated. ${view.unrated_reason}`;
    const { players } = view.result;
    redraw(byId("result-table"), [view.result, view.players], () => standings(view, players));
    if (this.#shown) return;
    this.#shown = true;
    const won = view.seat !== null && players[view.seat].outcome === "win";
    this.#dialog.classList.toggle("is-won", won);
    if (justNow) playSound(won ? "win" : "over");
    this.#openWhenFree();
  }

  /** The claim that ended the game may still be on show. */
  #openWhenFree() {
    const other = document.querySelector("dialog[open]");
    if (other === this.#dialog) return;
    if (other) other.addEventListener("close", () => this.#openWhenFree(), { once: true });
    else this.#dialog.showModal();
  }
}

/** @param {View} view */
function headline(view) {
  const { rules, seat, result } = view;
  const { winners } = positionOf(view);
  if (result?.ending === "abandoned" || winners.length === 0) return "Game abandoned";
  if (result?.players[winners[0]].outcome === "tie") {
    if (rules.teams || winners.length === view.players.length) return "It’s a tie!";
    return `A tie: ${listed(winners.map((winner) => who(winner, castOf(view))))}`;
  }
  if (seat !== null && winners.includes(seat)) return rules.teams ? "Your team won!" : "You won!";
  return `${rules.teams ? teamName(rules.sides[winners[0]]) : who(winners[0], castOf(view))} won`;
}

/**
 * @param {View} view
 * @param {SeatResult[]} results
 */
function standings(view, results) {
  const { rules, scores } = view;
  const cast = castOf(view);
  const rated = results.some(({ rating }) => rating);
  const last = (/** @type {number} */ seat) => Number(results[seat].leaver && !rules.teams);
  const order = scores.map((_, seat) => seat).sort(
    (a, b) => last(a) - last(b) || scores[b] - scores[a] || rules.sides[a] - rules.sides[b],
  );
  const number = { class: "number" };
  const rows = order.map((seat) => {
    const { leaver, rating } = results[seat];
    const note = leaver ? "left the game" : playerNote(view.players[seat]);
    const aside = note && el("small", {}, ` ${note}`);
    const name = el("span", {}, el("bdi", {}, who(seat, cast)), aside);
    return el(
      "tr",
      { class: seat === view.seat && "is-you" },
      el("th", { scope: "row" }, el("span", { class: "result-name" }, avatar(seat, cast), name)),
      el("td", number, String(scores[seat])),
      rated && el("td", number, ...(rating ? ratingChange(rating) : [])),
    );
  });
  const unit = capitalised(rules.has_points ? "points" : rules.book_words[1]);
  const head = el("tr", {}, el("th", { scope: "col" }, "Player"),
    el("th", { ...number, scope: "col" }, unit),
    rated && el("th", { ...number, scope: "col" }, "Rating"));
  return [el("thead", {}, head), el("tbody", {}, ...rows)];
}

/** @param {{before: number, after: number}} rating */
function ratingChange({ before, after }) {
  const tone = after > before ? "good" : after < before ? "bad" : "muted";
  const sign = after > before ? "+" : after < before ? "−" : "±";
  return [`${after} `, el("b", { class: tone }, sign + Math.abs(after - before))];
}
