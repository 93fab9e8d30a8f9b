/** "Skip to my turn": when it is offered, and what the moves that were skipped came to. */

import { groupOf } from "../board/groups.js";
import { illustrated } from "../board/prose.js";
import { nameOf } from "../board/sentences.js";
import { el } from "../lib/dom.js";
import { gettext, listOf } from "../lib/messages.js";
import { castOf } from "./view.js";

/** @import { Cast } from "../board/types.js" */
/** @import { View } from "./types.js" */

const HAS_PLAYED = "fish-has-played";

/**
 * The words on the button, or "" if there is to be none. A first game of Go Fish does without it.
 * @param {View} view
 */
export function skipLabel(view) {
  const { can, skipping, pace, turn, seat, hand, rules } = view;
  const experienced = hasPlayed(view);
  if (!can.includes("skip") || skipping || pace === "instant" || turn === null || turn === seat) return "";
  if (hand.length === 0) return gettext("Skip to the end");
  return experienced || !rules.has_pond ? gettext("Skip to my turn") : "";
}

/** @param {View} view */
function hasPlayed({ result, seat }) {
  try {
    if (result && seat !== null) localStorage.setItem(HAS_PLAYED, "yes");
    return localStorage.getItem(HAS_PLAYED) !== null;
  } catch {
    return true;
  }
}

/**
 * It compares what lies on the table, and so tells nothing that the table's `history` withholds.
 * @param {View} before
 * @param {View} view
 */
export function summary(before, view) {
  const { rules, hand, history } = view;
  const books = view.books.slice(before.books.length);
  const gone = before.hand.filter((card) => !hand.includes(card));
  /** @type {((cast: Cast) => string)[]} */
  const lines = [...new Set(books.map(({ owner }) => owner))].map((owner) => (cast) => {
    const won = books.filter((book) => book.owner === owner);
    const sets = listOf(won.map(({ group }) => groupOf(rules, group).phrase));
    if (owner === null) return gettext("Nobody scored with %(sets)s.", { sets });
    if (!rules.teams) return gettext("%(name)s scored with %(sets)s.", { name: nameOf(owner, cast), sets });
    if (owner === rules.sides[view.seat ?? 0]) return gettext("Your team won %(sets)s.", { sets });
    return gettext("The other team won %(sets)s.", { sets });
  });
  if (lines.length === 0) lines.push(() => gettext("Nobody scored."));
  lines.push((cast) => {
    const cards = listOf(gone.map((card) => cast.rules.cards[card].phrase));
    return cards ? gettext("You no longer have %(cards)s.", { cards }) : gettext("You kept your cards.");
  });
  if (history === "recent") lines.push(() => gettext("The log shows only the last three asks."));
  if (history === "last") lines.push(() => gettext("The log shows only the last ask."));
  return lines.map((line) => el("li", {}, ...illustrated(line, castOf(view))));
}
