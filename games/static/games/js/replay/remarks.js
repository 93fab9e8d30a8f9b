/** The review's remarks, wherever they appear. */

import { drawn } from "../board/prose.js";
import { el } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";

/** @import { Game, Guide, Remark, Review, ReviewedMove, Viewpoint } from "./types.js" */

/** @type {Record<string, string>} */
const TITLES = {
  bluff: gettext("Bluff"),
  dangerous_turn: gettext("Dangerous turn"),
  deduction: gettext("Fine deduction"),
  early_claim: gettext("Claimed too soon"),
  forced_miss: gettext("No good ask"),
  good_memory: gettext("Well remembered"),
  good_read: gettext("Good read"),
  guessed_claim: gettext("A guess"),
  hopeless_ask: gettext("Could not succeed"),
  hopeless_claim: gettext("Could not be right"),
  late_claim: gettext("Time to claim"),
  likely_card_missed: gettext("Likelier card"),
  lucky_hit: gettext("Lucky"),
  misnamed_claim: gettext("Misnamed"),
  partner_ignored: gettext("Partner’s asks"),
  rank_given_away: gettext("Gave it away"),
  safe_ask: gettext("Safe ask"),
  set_given_away: gettext("Set given away"),
  signal: gettext("Signal"),
  sure_card_left: gettext("Sure card left"),
  sure_card_lost: gettext("Sure card lost"),
  unclaimed_set: gettext("Could have claimed"),
  unlucky_miss: gettext("Unlucky"),
};
const BADGES = { good: "badge--good", note: "badge--accent", lapse: "badge--bad" };

/**
 * What the review says of a move rests on its maker's hand, so no other seat may read it.
 * @param {Viewpoint} view
 * @param {number} seat
 */
export const seesHand = (view, seat) => view === "all" || view === seat;

/**
 * The review of one move, if this viewpoint may read it.
 * @param {Review | null} review
 * @param {number} move
 * @param {Viewpoint} view
 */
export function reviewedAt(review, move, view) {
  const reviewed = review?.moves[move - 1];
  return reviewed && seesHand(view, reviewed.seat) ? reviewed : null;
}

/** @param {Remark} remark */
export const remarkBadge = ({ kind, tone }) =>
  el("span", { class: `badge ${BADGES[tone]}` }, TITLES[kind] ?? gettext("Note"));

/**
 * @param {Game} game
 * @param {Guide} guide
 * @param {ReviewedMove} move
 * @param {Remark} remark
 */
export function remarkElement(game, guide, move, remark) {
  const onclick = () => guide.showWhy(move, remark);
  const button = { type: "button", class: "button button--small", onclick };
  return el(
    "div",
    { class: "remark", "data-kind": remark.kind },
    el("p", {}, remarkBadge(remark), " ", ...drawn(remark.parts, game)),
    remark.cell && el("button", button, gettext("Show me")),
  );
}
