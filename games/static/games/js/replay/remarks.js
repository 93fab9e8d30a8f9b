/** The review's remarks, wherever they appear. */

import { el } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";

/** @import { Guide, Remark, Review, ReviewedMove, Viewpoint } from "./types.js" */

/** @type {Record<string, string>} */
const TITLES = {
  bluff: gettext("Bluff"),
  deduction: gettext("Fine deduction"),
  forced_miss: gettext("No good ask"),
  guessed_claim: gettext("A guess"),
  hopeless_ask: gettext("Could not succeed"),
  hopeless_claim: gettext("Could not be right"),
  lucky_hit: gettext("Lucky"),
  signal: gettext("Signal"),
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
 * @param {Guide} guide
 * @param {ReviewedMove} move
 * @param {Remark} remark
 */
export function remarkElement(guide, move, remark) {
  const onclick = () => guide.showWhy(move, remark);
  const button = { type: "button", class: "button button--small", onclick };
  return el(
    "div",
    { class: "remark", "data-kind": remark.kind },
    el("p", {}, remarkBadge(remark), " ", remark.text),
    remark.cell && el("button", button, gettext("Show me")),
  );
}
