/** A player's review in brief, for the result sheet. The table fetches this when its game ends. */

import { drawn } from "../board/prose.js";
import { fetchAnswer } from "../knowledge/requests.js";
import { moveName } from "../knowledge/words.js";
import { el } from "../lib/dom.js";
import { formatNumber, gettext } from "../lib/messages.js";
import { remarkBadge } from "./remarks.js";
import { workElement } from "./work.js";

/** @import { Cast } from "../board/types.js" */
/** @import { Review } from "./types.js" */

/**
 * Their accuracy, and what to work on with its costliest lapse, or else their first moment.
 * @param {string} url Of the review.
 * @param {number} seat
 * @param {Cast} cast
 */
export async function reviewInBrief(url, seat, cast) {
  /** @type {Review} */
  const { players, moves } = await fetchAnswer(url);
  const { accuracy, moments, work_on: work } = players[seat];
  const top = [work?.move ?? 0, ...moments].map((number) => moves[number - 1]).find((move) => move?.remarks.length);
  const figure = accuracy === null
    ? gettext("Too few choices for an accuracy.")
    : gettext("Your accuracy: %(percent)s", { percent: formatNumber(accuracy / 100, { style: "percent" }) });
  const moment = top
    ? [el("b", {}, moveName(top.move)), " ", remarkBadge(top.remarks[0]), el("br"), ...drawn(top.remarks[0].parts, cast)]
    : [gettext("None of your moves stood out, for better or worse.")];
  return [el("h3", {}, figure), el("p", {}, ...moment), workElement(players[seat])];
}
