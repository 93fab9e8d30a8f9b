/** One of a player's moments: the move that they made, the reason, and the better move. */

import { groupOf } from "../board/groups.js";
import { drawn, illustrated } from "../board/prose.js";
import { nameOf, wantedPhrase } from "../board/sentences.js";
import { el } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/messages.js";
import { storyOf } from "./frames.js";
import { moveLink } from "./place.js";
import { remarkBadge } from "./remarks.js";

/** @import { Cast } from "../board/types.js" */
/** @import { Better, Game, Guide, ReviewedMove } from "./types.js" */

/** @type {(game: Game, guide: Guide, move: ReviewedMove) => HTMLElement} */
export function momentElement(game, guide, move) {
  const [reason] = move.remarks;
  const link = moveLink(guide, move.move);
  link.addEventListener("click", () => guide.showBoard());
  const button = { type: "button", class: "button button--small", onclick: () => guide.showWhy(move, reason) };
  return el(
    "li",
    { class: "moment", "data-kind": reason.kind, "data-tone": reason.tone },
    el("div", { class: "moment__head" }, link, remarkBadge(reason),
      reason.cell && el("button", button, gettext("Show me"))),
    el("p", { class: "muted" }, ...storyOf(game, move.move, move.seat)),
    ...move.remarks.map(({ parts }) => el("p", {}, ...drawn(parts, game))),
    move.cost > 0 && betterMove(move, game),
  );
}

/** The codes of the review's sentences that name the better move. */
const NAMES_IT = /^(better|could)_/;

/**
 * The better move, unless the reason has named it, and how much better it was. That is a difference
 * between two moves: the chart, which shows what came of one, may even rise.
 * @type {(move: ReviewedMove, game: Game) => HTMLElement}
 */
function betterMove({ better, cost, remarks: [reason] }, game) {
  const loss = cost < 1
    ? gettext("The difference was small.")
    : ngettext("The better move would win about %(count)s more game in 100.",
        "The better move would win about %(count)s more games in 100.", Math.round(cost));
  const unnamed = better && !reason.says.some(({ code }) => NAMES_IT.test(code));
  const advice = unnamed ? [el("b", {}, ...illustrated((cast) => instead(better, cast), game)), " "] : [];
  return el("p", { class: "moment__better" }, ...advice, loss);
}

/** @type {(action: Better, cast: Cast) => string} */
function instead(action, cast) {
  const { rules } = cast;
  if (action.type === "claim") {
    const set = groupOf(rules, Object.keys(action.holders)[0]).phrase;
    return gettext("Better: claim %(set)s.", { set });
  }
  const name = nameOf(action.target, cast);
  return "card" in action
    ? gettext("Better: ask %(name)s for %(card)s.", { name, card: wantedPhrase(action.card, rules) })
    : gettext("Better: ask %(name)s for %(ranks)s.", { name, ranks: wantedPhrase(action.rank, rules) });
}
