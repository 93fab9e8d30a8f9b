/** Who finished where: two teams side by side, or a row for each player. */

import { seatName } from "../board/names.js";
import { avatar, playerNote } from "../board/seat.js";
import { capitalised, scorePhrase, teamName } from "../board/sentences.js";
import { el } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { castOf } from "./view.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Result, View } from "./types.js" */

/** @type {(view: View, result: Result) => HTMLElement} */
export const standings = (view, result) => (view.rules.teams ? teams : players)(view, result);

/** @type {(view: View, result: Result) => HTMLElement} */
function teams(view, result) {
  const { rules, scores } = view;
  const { order } = result.verdict;
  const columns = [...new Set(order.map((seat) => rules.sides[seat]))].map((side) => {
    const seats = order.filter((seat) => rules.sides[seat] === side);
    const members = seats.map((seat) => {
      const change = ratingChange(result, seat);
      const rating = change.length > 0 && el("small", {}, gettext("Rating"), " ", ...change);
      return el("li", { class: seat === view.seat && "is-you" }, named(view, result, seat, rating));
    });
    return el(
      "div",
      { class: "result-team", "data-side": side },
      el("h3", {}, teamName(side), " ", el("b", {}, scorePhrase(scores[seats[0]], rules))),
      el("ul", { class: "plain-list" }, ...members),
    );
  });
  return el("div", { class: "result-teams" }, ...columns);
}

/** @type {(view: View, result: Result) => HTMLElement} */
function players(view, result) {
  const { rules, scores } = view;
  const rated = result.players.some(({ rating }) => rating);
  const number = { class: "number" };
  const rows = result.verdict.order.map((seat) =>
    el(
      "tr",
      { class: seat === view.seat && "is-you" },
      el("th", { scope: "row" }, named(view, result, seat)),
      el("td", number, String(scores[seat])),
      rated && el("td", number, ...ratingChange(result, seat)),
    ),
  );
  const unit = rules.has_points ? gettext("Points") : capitalised(rules.book_words[1]);
  const head = el("tr", {}, el("th", { scope: "col" }, gettext("Player")),
    el("th", { ...number, scope: "col" }, unit),
    rated && el("th", { ...number, scope: "col" }, gettext("Rating")));
  return el("table", { class: "data-table" }, el("thead", {}, head), el("tbody", {}, ...rows));
}

/** @type {(view: View, result: Result, seat: number, more?: Child) => HTMLElement} */
function named(view, { verdict }, seat, more) {
  const [cast, player] = [castOf(view), view.players[seat]];
  // Only the verdict knows whether leaving counted: it does not once the game is won.
  const plain = player && { ...player, resigned: false, stand_in: false };
  const note = verdict.notes[seat] || playerNote(plain);
  const name = el("span", {}, seatName(seat, cast), note && el("small", {}, ` ${note}`), more && " ", more);
  return el("span", { class: "result-name" }, avatar(seat, cast), name);
}

/** @type {(result: Result, seat: number) => Child[]} */
function ratingChange({ players: results }, seat) {
  const { rating } = results[seat];
  if (!rating) return [];
  const { before, after } = rating;
  const tone = after > before ? "good" : after < before ? "bad" : "muted";
  const sign = after > before ? "+" : after < before ? "−" : "±";
  return [`${after} `, el("b", { class: tone }, sign + Math.abs(after - before))];
}
