/** Each player's part of the review: luck, memory, and the moments most worth a look. */

import { el } from "../lib/dom.js";
import { avatar, playerNote } from "../board/seat.js";
import { who } from "../board/sentences.js";
import { formatNumber, gettext, ngettext } from "../lib/messages.js";
import { moveLink } from "./place.js";
import { remarkElement, seesHand } from "./remarks.js";

/** @import { Game, Guide, Review, ReviewedPlayer, Viewpoint } from "./types.js" */

/**
 * The seat being watched comes first and open, or else the reader's, or else the first person's.
 * @param {Game} game
 * @param {Review} review
 * @param {Guide} guide
 * @param {Viewpoint} view
 */
export function playerReviews(game, review, guide, view) {
  const first =
    (typeof view === "number" ? view : game.own_seat) ??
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
      figure(gettext("Luck"), player.asks ? signed(luck) : "–"),
      figure(gettext("Memory"), memory === null ? "–" : formatNumber(memory, { style: "percent" })),
    );
    const moments = player.moments.map((number) => {
      const move = review.moves[number - 1];
      const link = moveLink(guide, number);
      return el("li", {}, link, remarkElement(guide, move, move.remarks[0]));
    });
    return el(
      "details",
      { class: "disclosure player-review", open: seat === first },
      summary,
      el("p", { class: "small" }, figuresInWords(player)),
      moments.length > 0 &&
        (seesHand(view, seat)
          ? el("ol", { class: "moments plain-list" }, ...moments)
          : withheld(guide, seat)),
    );
  });
}

/**
 * @param {Guide} guide
 * @param {number} seat
 */
function withheld(guide, seat) {
  const onclick = () => guide.go({ view: seat });
  const button = { type: "button", class: "button button--small", onclick };
  return el(
    "div",
    { class: "remark" },
    el("p", { class: "muted" }, gettext("The remarks would give away this player’s cards.")),
    el("button", button, gettext("Watch from this seat")),
  );
}

/**
 * @param {string} name
 * @param {string} value
 */
const figure = (name, value) =>
  el("span", { class: "player-review__figure" }, el("small", {}, name), " ", el("b", {}, value));

/** @param {number} value */
const tenths = (value) => formatNumber(value, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {number} value */
function signed(value) {
  const size = tenths(Math.abs(value));
  return size === tenths(0) ? size : `${value > 0 ? "+" : "−"}${size}`;
}

/** @param {ReviewedPlayer} player */
function figuresInWords({ asks, hits, expected_hits, sure_offered, sure_taken }) {
  if (asks === 0) return gettext("Made no asks in this game.");
  const luck = gettext("%(hits)s from %(asks)s, where %(expected)s could be expected.", {
    hits: ngettext("%(count)s hit", "%(count)s hits", hits),
    asks: ngettext("%(count)s ask", "%(count)s asks", asks),
    expected: tenths(expected_hits),
  });
  const memory = sure_offered === 0
    ? gettext("No sure card was on offer.")
    : ngettext("Took %(taken)s of the %(count)s sure card on offer.",
        "Took %(taken)s of the %(count)s sure cards on offer.", sure_offered, { taken: sure_taken });
  return `${luck} ${memory}`;
}
