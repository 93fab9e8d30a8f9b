/** The middle of the table (the pond and the last move), and the teams' scores above it. */

import { cardElement } from "../cards.js";
import { decoration, el, spoken } from "../lib/dom.js";
import { gettext, ngettext, withElements } from "../lib/messages.js";
import { groupOf, rankOf } from "./groups.js";
import { icon } from "./icons.js";
import { seatName } from "./names.js";
import { bookPiles } from "./seat.js";
import {
  answer, claimOutcome, madeFor, readersRole, scorePhrase, sentence, teamName, wantedPhrase,
} from "./sentences.js";

/** @import { Asked, Cast, Claimed, GameEvent, Position } from "./types.js" */

const MOST_IN_POND = 7;

/** @param {number} count */
export function pond(count) {
  const backs = Array.from({ length: Math.min(count, MOST_IN_POND) }, () => cardElement(null));
  const label = count ? gettext("Pond %(count)s", { count }) : gettext("Pond empty");
  return [
    decoration(el("span", { class: "pond__cards" }, ...backs)),
    decoration(el("span", { class: "count" }, label)),
    spoken(ngettext("The pond has %(count)s card.", "The pond has %(count)s cards.", count)),
  ];
}

/**
 * @param {Pick<Position, "books" | "scores">} position
 * @param {Cast} cast
 */
export function teamScores({ books, scores }, { rules, you }) {
  const ownedBy = (/** @type {number | null} */ team) => books.filter((b) => b.owner === team);
  const [orange, blue] = [0, 1].map((team) => {
    const score = scores[rules.sides.indexOf(team)];
    const yours = you != null && rules.sides[you] === team;
    const name = teamName(team);
    return el(
      "div",
      { class: "team-score", "data-team": team },
      decoration(el("span", { class: "avatar", "data-team": team }, String(score))),
      el("span", { class: "team-score__name" }, yours ? gettext("%(team)s (you)", { team: name }) : name),
      // Translators: heard after a team's name. The score is such as "3 sets".
      spoken(gettext("has %(score)s", { score: scorePhrase(score, rules) })),
      el("span", { class: "team-score__sets" }, ...bookPiles(ownedBy(team), rules)),
    );
  });
  const cancelled = ownedBy(null);
  const nobody = el("div", { class: "team-score--none" }, gettext("Nobody"),
    ...bookPiles(cancelled, rules));
  return [orange, blue, cancelled.length > 0 && nobody];
}

/**
 * The last move and what came of it.
 * @param {GameEvent[]} events
 * @param {Cast} cast
 * @param {boolean} answered False while a question hangs in the air.
 */
export function exchange(events, cast, answered) {
  const [move, ...rest] = events;
  if (!move) return [];
  const inWords = spoken(events.map((event) => sentence(event, cast)).join(" "));
  const mark = madeFor(move, cast);
  const marks = mark ? [decoration(el("p", { class: "exchange__line" }, mark))] : [];
  if (move.type === "asked") {
    const lucky = rest.some((event) => event.type === "drew" && event.lucky);
    return [inWords, ...marks, decoration(askSummary(move, cast, answered, lucky))];
  }
  if (move.type === "claimed") {
    return [inWords, ...marks, decoration(claimSummary(move, cast, answered))];
  }
  return [el("p", { class: "exchange__line" }, sentence(move, cast))];
}

/**
 * @param {boolean} good
 * @param {string} text
 */
const outcome = (good, text) =>
  el("p", { class: `outcome outcome--${good ? "yes" : "no"}` },
    icon(good ? "tick" : "cross"), text);

/**
 * @param {Asked} event
 * @param {Cast} cast
 * @param {boolean} answered
 * @param {boolean} lucky
 */
function askSummary(event, cast, answered, lucky) {
  const { rules } = cast;
  const { seat, target, wanted, cards } = event;
  const reply = outcome(cards.length > 0, answer(event, rules));
  reply.classList.toggle("is-unsaid", !answered);
  let picture = [rules.ask === "rank" ? rankCard(wanted) : cardElement(wanted, rules)];
  if (answered && cards.length > 0) picture = cards.map((card) => cardElement(card, rules));
  const what = el("b", {}, wantedPhrase(wanted, rules));
  const values = { name: seatName(seat, cast), other: seatName(target, cast), ranks: what, card: what };
  const lines = rules.ask === "rank"
    ? [
        gettext("<b>You</b> asked %(other)s for %(ranks)s"),
        gettext("%(name)s asked <b>you</b> for %(ranks)s"),
        gettext("%(name)s asked %(other)s for %(ranks)s"),
      ]
    : [
        gettext("<b>You</b> asked %(other)s for %(card)s"),
        gettext("%(name)s asked <b>you</b> for %(card)s"),
        gettext("%(name)s asked %(other)s for %(card)s"),
      ];
  return el(
    "div",
    { class: "exchange__ask" },
    el("span", { class: "card-fan" }, ...picture),
    el("p", { class: "exchange__line" }, ...withElements(lines[readersRole(event, cast)], values)),
    lucky ? outcome(true, gettext("Lucky catch!")) : reply,
  );
}

/**
 * A card with a rank and no suit.
 * @param {string} rank
 */
export const rankCard = (rank) =>
  el("span", { class: "card rank-card", "aria-hidden": "true" }, rankOf(rank));

/**
 * @param {Claimed} event
 * @param {Cast} cast
 * @param {boolean} answered
 */
function claimSummary(event, cast, answered) {
  const { name, cards } = groupOf(cast.rules, event.group);
  const holders = answered ? event.actual : event.named;
  const reply = outcome(event.outcome === "right", claimOutcome(event));
  reply.classList.toggle("is-unsaid", !answered);
  const holdings = cards.map((card) =>
    el(
      "span",
      { class: holders[card] === event.named[card] ? "holding" : "holding is-wrong" },
      el("span", { class: "card-corner" }, cardElement(card, cast.rules)),
      seatName(holders[card], cast),
    ),
  );
  const values = { name: seatName(event.seat, cast), set: el("b", {}, name) };
  const line = event.seat === cast.you
    // Translators: the set has no article here: "low clubs".
    ? gettext("<b>You</b> claimed %(set)s")
    : gettext("%(name)s claimed %(set)s");
  return el(
    "div",
    { class: "exchange__claim" },
    el("p", { class: "exchange__line" }, ...withElements(line, values)),
    el("div", { class: "exchange__holdings" }, ...holdings),
    reply,
  );
}
