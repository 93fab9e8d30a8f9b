/** One of a player's moments: the move that they made, the reason, and the better move. */

import { groupOf } from "../board/groups.js";
import { drawn, illustrated } from "../board/prose.js";
import { nameOf, wantedPhrase } from "../board/sentences.js";
import { percent } from "../knowledge/words.js";
import { el } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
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
    move.better && betterMove(move.better, move.cost, game),
  );
}

/** @type {(action: Better, cost: number, game: Game) => HTMLElement} */
function betterMove(action, cost, game) {
  const worth = gettext("It adds about %(percent)s to the chance of winning.", {
    percent: percent(Math.max(cost, 1) / 100),
  });
  const advice = illustrated((cast) => instead(action, cast), game);
  return el("p", { class: "moment__better" }, el("b", {}, ...advice), " ", worth);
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
