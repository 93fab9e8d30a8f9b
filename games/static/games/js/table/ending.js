/** The end of a game: the result, the ratings, and the way on to its review. */

import { topSheet } from "../layers/sheets.js";
import { el, fill, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { inTime } from "../lib/requests.js";
import { logResult } from "./log.js";
import { byId, dialogById } from "./page.js";
import { playSound } from "./sound.js";
import { standings } from "./standings.js";
import { byDays, castOf, isSomeone } from "./view.js";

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
    // Where no score decided it, the summary is only the headline again.
    const repeats = verdict.summary === `${verdict.headline}.`;
    byId("result-reason").textContent = verdict.text.slice(repeats ? verdict.summary.length : 0);
    byId("result-unrated").textContent = view.rated ? "" : notRated(view, result);
    redraw(byId("result-table"), [result, view.players], () => [standings(view, result)]);
    const others = view.players.filter((player, seat) => seat !== view.seat && isSomeone(player));
    byId("result-people").hidden = others.length === 0;
    const challenges = document.getElementById("result-challenges"); // Only an account has it.
    const rivals = view.may_challenge.map((seat) => view.players[seat]);
    if (challenges) redraw(challenges, [rivals], () => challengeLinks(rivals, view));
    logResult(view);
    if (this.#shown) return;
    this.#shown = true;
    const won = view.seat !== null && players[view.seat].outcome === "win";
    this.#dialog.classList.toggle("is-won", won);
    if (justNow) playSound(won ? "win" : "over");
    this.#openWhenFree();
    if (view.seat !== null && view.moves > 0) showReview(view, view.seat);
  }

  /** The claim that ended the game may still be on show. */
  #openWhenFree() {
    const other = topSheet();
    if (other === this.#dialog) return;
    if (other) other.addEventListener("close", () => this.#openWhenFree(), { once: true });
    else this.#dialog.showModal();
  }
}

/**
 * @param {View} view
 * @param {number} seat
 */
async function showReview(view, seat) {
  const brief = byId("result-brief");
  byId("result-review").hidden = false;
  try {
    const { reviewInBrief } = await inTime(import("../replay/summary.js"));
    fill(brief, ...(await reviewInBrief(brief.dataset.url ?? "", seat, castOf(view))));
  } catch {
    fill(brief, el("p", { class: "muted" }, gettext("Your review is not ready yet.")));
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
 * @param {View["players"]} players
 * @param {View} view
 */
function challengeLinks(players, view) {
  const pace = byDays(view) ? `&turn_seconds=${view.turn_seconds}` : "";
  return players.flatMap((player) => {
    if (!player) return [];
    const href = `/players/${player.username}/challenge/?variant=${view.variant}${pace}`;
    const label = gettext("Challenge %(name)s", { name: player.name });
    return el("a", { class: "button button--small result__challenge", href }, label);
  });
}
