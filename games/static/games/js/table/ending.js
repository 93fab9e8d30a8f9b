/** The end of a game: the result, the ratings, and the way on to its replay. */

import { el, redraw } from "../lib/dom.js";
import { seatName } from "../board/names.js";
import { avatar, playerNote } from "../board/seat.js";
import { capitalised } from "../board/sentences.js";
import { gettext } from "../lib/messages.js";
import { logResult } from "./log.js";
import { byId, dialogById } from "./page.js";
import { playSound } from "./sound.js";
import { castOf, isSomeone } from "./view.js";

/** @import { Result, View } from "./types.js" */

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
    const { result } = view;
    const { players, verdict } = result;
    byId("ending-title").textContent = byId("result-title").textContent = verdict.headline;
    byId("result-reason").textContent = verdict.text;
    byId("result-unrated").textContent = view.rated ? "" : notRated(view, result);
    redraw(byId("result-table"), [result, view.players], () => standings(view, result));
    const others = view.players.filter((player, seat) => seat !== view.seat && isSomeone(player));
    byId("result-people").hidden = others.length === 0;
    const challenges = document.getElementById("result-challenges"); // Only an account has it.
    if (challenges) redraw(challenges, [others], () => challengeLinks(others, view.variant));
    logResult(view);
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

/**
 * @param {View} view
 * @param {Result} result
 */
function notRated({ unrated_reason: reason }, { cause, voided }) {
  const verdictSaysWhy = cause || voided;
  if (verdictSaysWhy || !reason) return gettext("Not rated.");
  return gettext("Not rated. %(reason)s", { reason });
}

/**
 * @param {View} view
 * @param {Result} result
 */
function standings(view, { players: results, verdict }) {
  const { rules, scores } = view;
  const cast = castOf(view);
  const rated = results.some(({ rating }) => rating);
  const number = { class: "number" };
  const rows = verdict.order.map((seat) => {
    const { rating } = results[seat];
    const player = view.players[seat];
    // Only the verdict knows whether leaving counted: it does not once the game is won.
    const plain = player && { ...player, resigned: false, stand_in: false };
    const note = verdict.notes[seat] || playerNote(plain);
    const aside = note && el("small", {}, ` ${note}`);
    const name = el("span", {}, seatName(seat, cast), aside);
    return el(
      "tr",
      { class: seat === view.seat && "is-you" },
      el("th", { scope: "row" }, el("span", { class: "result-name" }, avatar(seat, cast), name)),
      el("td", number, String(scores[seat])),
      rated && el("td", number, ...(rating ? ratingChange(rating) : [])),
    );
  });
  const unit = rules.has_points ? gettext("Points") : capitalised(rules.book_words[1]);
  const head = el("tr", {}, el("th", { scope: "col" }, gettext("Player")),
    el("th", { ...number, scope: "col" }, unit),
    rated && el("th", { ...number, scope: "col" }, gettext("Rating")));
  return [el("thead", {}, head), el("tbody", {}, ...rows)];
}

/**
 * @param {View["players"]} players
 * @param {string} variant
 */
function challengeLinks(players, variant) {
  return players.flatMap((player) => {
    if (player?.kind !== "person" || !player.username) return [];
    const href = `/players/${player.username}/challenge/?variant=${variant}`;
    const label = gettext("Challenge %(name)s", { name: player.name });
    return el("a", { class: "button button--small result__challenge", href }, label);
  });
}

/** @param {{before: number, after: number}} rating */
function ratingChange({ before, after }) {
  const tone = after > before ? "good" : after < before ? "bad" : "muted";
  const sign = after > before ? "+" : after < before ? "−" : "±";
  return [`${after} `, el("b", { class: tone }, sign + Math.abs(after - before))];
}
