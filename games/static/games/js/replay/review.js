/** Each player's part of the review: accuracy, memory, luck, and the moments most worth a look. */

import { el } from "../lib/dom.js";
import { avatar, playerNote } from "../board/seat.js";
import { who } from "../board/sentences.js";
import { formatNumber, gettext, ngettext } from "../lib/messages.js";
import { momentElement } from "./moment.js";
import { moveLink } from "./place.js";
import { seesHand } from "./remarks.js";
import { workElement } from "./work.js";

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
    const { seat, accuracy, memory } = player;
    const note = playerNote(game.players[seat]);
    const summary = el(
      "summary",
      {},
      avatar(seat, game),
      el(
        "span",
        { class: "player-review__name" },
        el("bdi", { class: "named-player", "data-side": game.rules.teams && game.rules.sides[seat] }, who(seat, game)),
        note && el("small", {}, note),
      ),
      figure(gettext("Accuracy"), accuracy === null ? null : accuracy / 100),
      figure(gettext("Memory"), memory),
    );
    const moments = player.moments.map((number) => momentElement(game, guide, review.moves[number - 1]));
    return el(
      "details",
      { class: "disclosure player-review", open: seat === first },
      summary,
      seesHand(view, seat) && workElement(player, (move) => moveLink(guide, move)),
      moments.length > 0 &&
        (seesHand(view, seat)
          ? el("ol", { class: "moments plain-list" }, ...moments)
          : withheld(guide, seat)),
      el("p", { class: "small" }, figuresInWords(player)),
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
 * @param {number | null} share
 */
const figure = (name, share) =>
  el("span", { class: "player-review__figure" }, el("small", {}, name), " ",
    el("b", {}, share === null ? "–" : formatNumber(share, { style: "percent" })));

/**
 * Within one standard deviation of what was likely, luck is ordinary.
 * @param {ReviewedPlayer} player
 */
function luckInWords({ asks, hits, likely_hits: expected }) {
  const usual = Math.max(1, Math.sqrt(expected * (1 - expected / asks)));
  if (Math.abs(hits - expected) <= usual) return gettext("That is ordinary luck.");
  return hits > expected ? gettext("The cards were kind.") : gettext("The cards were unkind.");
}

/** @param {ReviewedPlayer} player */
function figuresInWords(player) {
  const { asks, hits, likely_hits, sure_offered, sure_taken } = player;
  if (asks === 0) return gettext("Made no asks in this game.");
  const luck = gettext("%(hits)s from %(asks)s, where about %(expected)s could be expected.", {
    hits: ngettext("%(count)s hit", "%(count)s hits", hits),
    asks: ngettext("%(count)s ask", "%(count)s asks", asks),
    expected: Math.round(likely_hits),
  });
  const memory = sure_offered === 0
    ? gettext("There was no sure card worth taking.")
    : ngettext("Took %(taken)s of the %(count)s sure card worth taking.",
        "Took %(taken)s of the %(count)s sure cards worth taking.", sure_offered, { taken: sure_taken });
  return [luck, luckInWords(player), memory].join(" ");
}
