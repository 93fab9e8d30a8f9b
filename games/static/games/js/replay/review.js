/** Each player's part of the review: luck, memory, and the moments most worth a look. */

import { el } from "../board/dom.js";
import { avatar, playerNote } from "../board/seat.js";
import { counted, who } from "../board/sentences.js";
import { moveLink } from "./place.js";
import { remarkElement } from "./remarks.js";

/** @import { Game, Guide, Review, ReviewedPlayer } from "./types.js" */

/**
 * The reader's own seat comes first and open; a visitor gets the first person's.
 * @param {Game} game
 * @param {Review} review
 * @param {Guide} guide
 */
export function playerReviews(game, review, guide) {
  const first =
    game.own_seat ??
    Math.max(
      0,
      game.players.findIndex(({ kind }) => kind !== "bot"),
    );
  const players = [review.players[first], ...review.players.filter(({ seat }) => seat !== first)];
  return players.map((player) => {
    const { seat, luck, memory } = player;
    const note = playerNote(game.players[seat]);
    const summary = el(
      "summary",
      {},
      avatar(seat, game),
      el(
        "span",
        { class: "player-review__name" },
        el("bdi", {}, who(seat, game)),
        note && el("small", {}, note),
      ),
      figure("Luck", player.asks ? signed(luck) : "–"),
      figure("Memory", memory === null ? "–" : `${Math.round(memory * 100)}%`),
    );
    const moments = player.moments.map((number) => {
      const move = review.moves[number - 1];
      const link = moveLink(guide, number, `Move ${number}`);
      return el("li", {}, link, remarkElement(guide, move, move.remarks[0]));
    });
    return el(
      "details",
      { class: "disclosure player-review", open: seat === first },
      summary,
      el("p", { class: "small" }, figuresInWords(player)),
      moments.length > 0 && el("ol", { class: "moments plain-list" }, ...moments),
    );
  });
}

/**
 * @param {string} name
 * @param {string} value
 */
const figure = (name, value) =>
  el("span", { class: "player-review__figure" }, el("small", {}, name), " ", el("b", {}, value));

/** @param {number} value */
function signed(value) {
  const size = Math.abs(value).toFixed(1);
  return size === "0.0" ? size : `${value > 0 ? "+" : "−"}${size}`;
}

/** @param {ReviewedPlayer} player */
function figuresInWords({ asks, hits, expected_hits, sure_offered, sure_taken }) {
  if (asks === 0) return "Made no asks in this game.";
  const luck = `${counted(hits, "hit")} from ${counted(asks, "ask")}, where ${expected_hits.toFixed(1)} could be expected.`;
  if (sure_offered === 0) return `${luck} No sure card was on offer.`;
  return `${luck} Took ${sure_taken} of the ${counted(sure_offered, "sure card")} on offer.`;
}
