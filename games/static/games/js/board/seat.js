/** One player's place at the table: who they are, their cards, their books. */

import { botFace, cardElement, personFace } from "../cards.js";
import { decoration, el, redraw, spoken } from "../lib/dom.js";
import { gettext, listOf } from "../lib/messages.js";
import { groupLabel, groupOf, grouped } from "./groups.js";
import { icon } from "./icons.js";
import { seatName } from "./names.js";
import { cardCount, scorePhrase, teamName, who } from "./sentences.js";

/** @import { Book, Cast, Player, Position, Rules } from "./types.js" */

const MOST_BACKS = 7;
/** @type {Record<string, string>} */
const BOTS = { easy: gettext("easy bot"), medium: gettext("medium bot"), hard: gettext("hard bot") };

/**
 * A player's counter. Teams differ in shape as well as in colour.
 * @param {number} seat
 * @param {Cast} cast
 */
export function avatar(seat, { rules, players }) {
  const player = players[seat];
  const isHeld = player?.stand_in || player?.resigned;
  const initial = [...(player?.name ?? "")][0]?.toUpperCase();
  const side = rules.teams ? { "data-team": rules.sides[seat] } : { "data-hue": seat };
  const own = player?.face ? personFace(player.face) : initial;
  const face = player?.kind === "bot" ? botFace(player.name) : isHeld ? icon("bot") : own;
  return el("span", { class: "avatar", "aria-hidden": "true", ...side }, face);
}

/**
 * What there is to say about a player besides their name, in a word or two.
 * @param {Player | null} player
 */
export function playerNote(player) {
  if (!player) return "";
  if (player.resigned) return gettext("resigned");
  if (player.stand_in) return gettext("bot playing");
  if (player.away) return gettext("away");
  if (player.kind === "bot" || player.kind === "program") {
    return BOTS[player.level ?? ""] ?? gettext("bot");
  }
  return player.kind === "guest" ? gettext("guest") : "";
}

/**
 * Books or sets that have been won, each as a small labelled pile.
 * @param {Book[]} books
 * @param {Rules} rules
 */
export function bookPiles(books, rules) {
  const groups = books.map((book) => groupOf(rules, book.group));
  const piles = groups.map((group) =>
    el("span", { class: "book", title: group.name }, groupLabel(group)),
  );
  return [...piles, groups.length > 0 && spoken(`: ${listOf(groups.map(({ name }) => name))}`)];
}

export class Seat {
  #face = el("div", { class: "seat__face" });
  #label = el("div", { class: "seat__label" });
  #books = el("div", { class: "seat__books" });
  #open = el("div", { class: "seat__open" });

  /** @param {number} number */
  constructor(number) {
    this.number = number;
    const attributes = { class: "seat", role: "group", "data-seat": number };
    this.element = el("div", attributes, this.#face, this.#label, this.#books, this.#open);
  }

  /** Where cards fly to and from, and where speech comes from. */
  get anchor() {
    return this.#face;
  }

  get booksAnchor() {
    return this.#books;
  }

  /**
   * @param {Position} position
   * @param {Cast} cast
   * @param {string[] | null} openHand Cards to show face up at this seat.
   */
  draw(position, cast, openHand) {
    const { number: seat, element } = this;
    const { rules } = cast;
    const player = cast.players[seat];
    const count = position.counts[seat];
    const onTurn = position.turn === seat;
    const won = position.winners.includes(seat);
    const name = who(seat, cast);
    const team = rules.teams ? `, ${teamName(rules.sides[seat])}` : "";
    element.setAttribute("aria-label", name + team);
    element.classList.toggle("is-on-turn", onTurn);
    element.classList.toggle("is-empty", count === 0 && position.turn !== null);
    element.classList.toggle("is-open", openHand !== null);

    redraw(this.#face, [player, count, won], () => [
      avatar(seat, cast),
      won && el("span", { class: "seat__crown" }, icon("crown"), spoken(gettext("Winner."))),
      handSize(count),
    ]);
    redraw(this.#label, [name, cast.players, onTurn], () => [
      el("span", { class: "seat__name", title: player?.name }, seatName(seat, cast)),
      el("span", { class: "seat__note" }, playerNote(player)),
      onTurn && spoken(gettext("On turn.")),
    ]);
    const books = position.books.filter((book) => book.owner === seat);
    const score = position.scores[seat];
    this.#books.hidden = rules.teams;
    redraw(this.#books, [books, score], () => [
      el("span", { class: "seat__score", "aria-hidden": "true" }, `★ ${score}`),
      spoken(scorePhrase(score, rules)),
      ...bookPiles(books, rules),
    ]);
    this.#open.hidden = !openHand?.length;
    redraw(this.#open, openHand, () =>
      grouped(rules, openHand ?? []).flatMap(({ cards }) =>
        cards.map((card) => el("span", { class: "card-corner" }, cardElement(card, rules))),
      ),
    );
  }
}

/** @param {number} count */
function handSize(count) {
  const length = Math.min(count, MOST_BACKS);
  const backs = Array.from({ length }, (_, at) => {
    // Only slivers of the lower cards show, and the full pattern is slow to paint.
    const back = at === length - 1 ? cardElement(null) : el("span", { class: "card" });
    back.style.setProperty("--place", String(at - (length - 1) / 2));
    return back;
  });
  return el(
    "span",
    { class: "hand-size", "data-count": count },
    decoration(el("span", { class: "hand-size__backs" }, ...backs)),
    decoration(el("span", { class: "count" }, String(count))),
    spoken(cardCount(count)),
  );
}
