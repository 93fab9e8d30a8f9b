/** The story of a game: its sets or books in order, and its turning points. It judges nobody. */

import { groupLabel, groupOf } from "../board/groups.js";
import { illustrated } from "../board/prose.js";
import { claimInBrief, nameOf, sentence, wantedPhrase } from "../board/sentences.js";
import { moveName, percent } from "../knowledge/words.js";
import { decoration, el, spoken } from "../lib/dom.js";
import { gettext, listOf, ngettext } from "../lib/messages.js";
import { eventsAt } from "./frames.js";
import { addressOf, moveLink } from "./place.js";
import { chancesIn, followedSide, sidesOf } from "./sides.js";

/** @import { Asked, Cast, GameEvent } from "../board/types.js" */
/** @import { Game, Guide, Review, TurningPoint, Viewpoint } from "./types.js" */

/**
 * Each set or book with who took it, as a link to its move.
 * @type {(game: Game, guide: Guide, view: Viewpoint) => HTMLElement[]}
 */
export function strip(game, guide, view) {
  const sides = sidesOf(game);
  return game.frames.flatMap(({ position: { scores } }, move) =>
    eventsAt(game, move, "spectator").flatMap((event) => {
      if (event.type !== "booked" && event.type !== "claimed") return [];
      const owner = event.type === "booked" ? event.seat : event.team;
      const score = sides.map(({ side, seat }) => el(side === owner ? "b" : "span", {}, String(scores[seat])));
      const label = game.rules.teams ? [score[0], "–", score[1]] : [el("bdi", {}, nameOf(event.seat, game))];
      const told = inBrief(event, game);
      const link = moveLink(guide, move, [
        el("span", { class: "book" }, groupLabel(groupOf(game.rules, event.group))),
        decoration(el("small", {}, ...label)),
        spoken(`${moveName(move)}. ${told}`),
      ]);
      Object.assign(link, { href: addressOf({ move, view }), title: told });
      link.addEventListener("click", () => guide.showBoard());
      return [el("li", { "data-line": owner ?? "none" }, link)];
    }),
  );
}

/** @type {(game: Game, guide: Guide, review: Review, view: Viewpoint) => HTMLElement[]} */
export function turningPoints(game, guide, review, view) {
  const [chances, sides, followed] = [chancesIn(review), sidesOf(game), followedSide(game, view)];
  if (review.turning_points.length === 0) return [];
  const points = review.turning_points.map((point, at) => {
    const { first, move } = point;
    // Of two sides the chart draws one, so that is the one to speak of.
    const { side, name } = sides[sides.length === 2 ? followed : point.side];
    const moves = first === move ? moveName(move) : gettext("Moves %(first)s to %(last)s", { first, last: move });
    const watch = { type: "button", class: "button button--small", onclick: () => guide.watch(point) };
    return el(
      "li",
      { class: "turning-point" },
      decoration(el("span", { class: "turning-point__number" }, String(at + 1))),
      el("h3", {}, moves),
      el("button", watch, gettext("Watch"), spoken(`: ${moves}`)),
      el("p", {}, ...illustrated((cast) => happenings(game, point, view, cast), game), " ",
        el("b", {}, swing(name, chances[first - 1][side], chances[move][side]))),
    );
  });
  const end = { name: sides[followed].name, percent: percent(chances[chances.length - 1][followed]) };
  const notes = [
    !game.verdict.by_cards && gettext("On the cards alone, %(name)s’s chance at the end was %(percent)s.", end),
    gettext("The chances are estimates, made with every hand open. A tie counts as a share of the win."),
  ];
  return [el("ol", { class: "plain-list" }, ...points), el("p", { class: "muted small" }, notes.filter(Boolean).join(" "))];
}

/** @type {(name: string, before: number, after: number) => string} */
function swing(name, before, after) {
  const values = { name, before: percent(before), after: percent(after) };
  if (values.before === values.after) return gettext("%(name)s’s chance stayed at %(after)s.", values);
  return after > before
    ? gettext("%(name)s’s chance rose from %(before)s to %(after)s.", values)
    : gettext("%(name)s’s chance fell from %(before)s to %(after)s.", values);
}

/**
 * What this viewpoint saw of the stretch, with each run of hits as one sentence.
 * @type {(game: Game, point: TurningPoint, view: Viewpoint, cast: Cast) => string}
 */
function happenings(game, { first, move }, view, cast) {
  /** @type {(GameEvent | Asked[])[]} */
  const parts = [];
  for (let number = first; number <= move; number++) {
    for (const event of eventsAt(game, number, view)) {
      const run = parts[parts.length - 1];
      if (event.type !== "asked" || event.cards.length === 0) parts.push(event);
      else if (Array.isArray(run)) run.push(event);
      else parts.push([event]);
    }
  }
  return parts.map((part) => (Array.isArray(part) ? hits(part, cast) : inBrief(part, cast))).join(" ");
}

/** @type {(run: Asked[], cast: Cast) => string} */
function hits(run, cast) {
  if (run.length === 1) return sentence(run[0], cast);
  const [name, cards] = [nameOf(run[0].seat, cast), run.flatMap((ask) => ask.cards)];
  if (cast.rules.ask === "card") {
    return gettext("%(name)s took %(cards)s.", { name, cards: listOf(cards.map((card) => wantedPhrase(card, cast.rules))) });
  }
  return ngettext("%(name)s took %(count)s card in %(asks)s asks.", "%(name)s took %(count)s cards in %(asks)s asks.",
    cards.length, { name, asks: run.length });
}

/** @type {(event: GameEvent, cast: Cast) => string} */
function inBrief(event, cast) {
  if (event.type === "ended") return gettext("That ended the game.");
  return event.type === "claimed" ? claimInBrief(event, cast) : sentence(event, cast);
}
