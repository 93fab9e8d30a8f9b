/**
 * Every event in words: for the log, the live region, the board and move lists. A sentence
 * about the reader is a message of its own, since verbs agree with "you".
 */

import { gettext, listOf, ngettext, pgettext } from "../lib/messages.js";
import { groupOf } from "./groups.js";

/** @import { Asked, Booked, Cast, Claimed, Drew, GameEvent, Rules } from "./types.js" */

// Translators: so many cards, as in "Yes, two!".
const NUMBERS = [pgettext("cards", "two"), pgettext("cards", "three"), pgettext("cards", "four")];

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count */
export const cardCount = (count) => ngettext("%(count)s card", "%(count)s cards", count);

/** @param {number} team */
export const teamName = (team) => (team === 0 ? gettext("Orange team") : gettext("Blue team"));

/** @type {(seat: number, cast: Pick<Cast, "players">) => string} */
export const nameOf = (seat, { players }) =>
  players[seat]?.name ?? gettext("Seat %(number)s", { number: seat + 1 });

/**
 * A seat's label, which may be "You". It is not for use in a sentence.
 * @type {(seat: number, cast: Cast) => string}
 */
export const who = (seat, cast) => (seat === cast.you ? gettext("You") : nameOf(seat, cast));

/**
 * What an ask is for: "kings", "the 9 of hearts", "Mrs Bun". A rank comes with no article, so
 * `%(ranks)s` and `%(card)s` never share a message.
 * @type {(wanted: string, rules: Rules) => string}
 */
export const wantedPhrase = (wanted, rules) =>
  rules.cards[wanted]?.phrase ?? groupOf(rules, wanted).name;

/** @type {(score: number, rules: Rules) => string} */
export const scorePhrase = (score, { score_unit: unit }) =>
  ({
    point: ngettext("%(count)s point", "%(count)s points", score),
    book: ngettext("%(count)s book", "%(count)s books", score),
    family: ngettext("%(count)s family", "%(count)s families", score),
    trick: ngettext("%(count)s trick", "%(count)s tricks", score),
    set: ngettext("%(count)s set", "%(count)s sets", score),
  })[unit];

/**
 * What the player who was asked says.
 * @type {(event: Asked, rules: Rules) => string}
 */
export function answer({ cards: { length } }, rules) {
  if (length === 0) return rules.miss_phrase;
  if (rules.ask === "card") return gettext("Yes!");
  if (length === 1) return gettext("Yes, one!");
  return gettext("Yes, %(number)s!", { number: NUMBERS[length - 2] });
}

/**
 * How the game came out. The cards alone cannot say, so the words are the server's.
 * @param {Cast} cast
 */
export const gameOver = ({ verdict }) =>
  [gettext("The game is over."), verdict?.text].filter(Boolean).join(" ");

/**
 * Who takes a claimed set.
 * @param {Claimed} event
 */
export function claimOutcome({ outcome, team }) {
  if (team === null) return gettext("Mixed up, so nobody scores.");
  const scores = team === 0 ? gettext("Orange team scores.") : gettext("Blue team scores.");
  return [outcome === "right" ? gettext("Right!") : gettext("Wrong!"), scores].join(" ");
}

/**
 * A claim, short of who held what.
 * @type {(event: Claimed, cast: Cast) => string}
 */
export function claimInBrief(event, cast) {
  const values = { name: nameOf(event.seat, cast), set: groupOf(cast.rules, event.group).phrase };
  const claim = event.seat === cast.you
    ? gettext("You claimed %(set)s.", values)
    : gettext("%(name)s claimed %(set)s.", values);
  return `${claim} ${claimOutcome(event)}`;
}

/** @type {(event: GameEvent, cast: Cast) => string} */
export const sentence = (event, cast) =>
  [happening(event, cast), madeFor(event, cast)].filter(Boolean).join(" ");

/**
 * A hit that follows one by the same player, in few enough words for a screen reader to keep up.
 * @type {(before: GameEvent | null, event: GameEvent, cast: Cast) => string}
 */
export function nextInRun(before, event, cast) {
  if (before?.type !== "asked" || event.type !== "asked" || before.seat !== event.seat) return "";
  if (before.cards.length === 0 || event.cards.length === 0) return "";
  const values = { card: wantedPhrase(event.wanted, cast.rules), name: nameOf(event.target, cast) };
  if (event.target === before.target) return gettext("And %(card)s.", values);
  if (event.target === cast.you) return gettext("And %(card)s, from you.", values);
  return gettext("And %(card)s, from %(name)s.", values);
}

/**
 * Says so if a person's move was not their own choice.
 * @type {(event: GameEvent, cast: Cast) => string}
 */
export function madeFor(event, cast) {
  if (!("made_by" in event)) return "";
  const [mine, name] = [event.seat === cast.you, nameOf(event.seat, cast)];
  if (event.made_by === "replay") return gettext("(From the replay.)");
  if (event.made_by === "timeout") {
    if (mine) return gettext("(Made for you: out of time.)");
    return gettext("(Made for %(name)s: out of time.)", { name });
  }
  if (mine) return gettext("(Made for you by a bot.)");
  return gettext("(Made for %(name)s by a bot.)", { name });
}

/**
 * Which of three wordings fits: 0 if the reader moved, 1 if they are the target, or else 2.
 * @type {(event: {seat: number, target: number}, cast: Cast) => number}
 */
export const readersRole = ({ seat, target }, { you }) => (seat === you ? 0 : target === you ? 1 : 2);

/** @type {(event: GameEvent, cast: Cast) => string} */
function happening(event, cast) {
  switch (event.type) {
    case "dealt":
      if (event.first === cast.you) return gettext("The cards are dealt. You go first.");
      return gettext("The cards are dealt. %(name)s goes first.", { name: nameOf(event.first, cast) });
    case "asked":
      return cast.rules.ask === "rank" ? askedForRank(event, cast) : askedForCard(event, cast);
    case "drew":
      return drew(event, cast);
    case "booked":
      return booked(event, cast);
    case "claimed":
      return [claimInBrief(event, cast), ...holdings(event, cast)].join(" ");
    case "passed": {
      const names = { name: nameOf(event.seat, cast), other: nameOf(event.target, cast) };
      return [
        gettext("You passed the turn to %(other)s.", names),
        gettext("%(name)s passed the turn to you.", names),
        gettext("%(name)s passed the turn to %(other)s.", names),
      ][readersRole(event, cast)];
    }
    case "ended":
      return gameOver(cast);
  }
}

/** @type {(event: Asked, cast: Cast) => string} */
function askedForRank(event, cast) {
  const values = {
    name: nameOf(event.seat, cast),
    other: nameOf(event.target, cast),
    ranks: wantedPhrase(event.wanted, cast.rules),
    answer: cast.rules.miss_phrase,
    number: NUMBERS[event.cards.length - 2],
  };
  const [none, one, more] = [
    [
      gettext("You asked %(other)s for %(ranks)s: “%(answer)s”", values),
      gettext("You asked %(other)s for %(ranks)s and got one.", values),
      gettext("You asked %(other)s for %(ranks)s and got %(number)s.", values),
    ],
    [
      gettext("%(name)s asked you for %(ranks)s: “%(answer)s”", values),
      gettext("%(name)s asked you for %(ranks)s and got one.", values),
      gettext("%(name)s asked you for %(ranks)s and got %(number)s.", values),
    ],
    [
      gettext("%(name)s asked %(other)s for %(ranks)s: “%(answer)s”", values),
      gettext("%(name)s asked %(other)s for %(ranks)s and got one.", values),
      gettext("%(name)s asked %(other)s for %(ranks)s and got %(number)s.", values),
    ],
  ][readersRole(event, cast)];
  return [none, one][event.cards.length] ?? more;
}

/** @type {(event: Asked, cast: Cast) => string} */
function askedForCard(event, cast) {
  const values = {
    name: nameOf(event.seat, cast),
    other: nameOf(event.target, cast),
    card: wantedPhrase(event.wanted, cast.rules),
    answer: cast.rules.miss_phrase,
  };
  return [
    [
      gettext("You asked %(other)s for %(card)s: “%(answer)s”", values),
      gettext("You asked %(other)s for %(card)s and got it.", values),
    ],
    [
      gettext("%(name)s asked you for %(card)s: “%(answer)s”", values),
      gettext("%(name)s asked you for %(card)s and got it.", values),
    ],
    [
      gettext("%(name)s asked %(other)s for %(card)s: “%(answer)s”", values),
      gettext("%(name)s asked %(other)s for %(card)s and got it.", values),
    ],
  ][readersRole(event, cast)][event.cards.length];
}

/** @type {(event: Drew, cast: Cast) => string} */
function drew({ seat, reason, count, cards, lucky }, cast) {
  const [mine, name] = [seat === cast.you, nameOf(seat, cast)];
  if (reason === "refill") {
    return mine
      ? ngettext("You ran out and took %(count)s new card.",
          "You ran out and took %(count)s new cards.", count)
      : ngettext("%(name)s ran out and took %(count)s new card.",
          "%(name)s ran out and took %(count)s new cards.", count, { name });
  }
  const values = { name, card: cards ? wantedPhrase(cards[0], cast.rules) : gettext("a card") };
  if (lucky) {
    return mine
      ? gettext("You drew %(card)s: a lucky catch!", values)
      : gettext("%(name)s drew %(card)s: a lucky catch!", values);
  }
  return mine ? gettext("You drew %(card)s.", values) : gettext("%(name)s drew %(card)s.", values);
}

/** @type {(event: Booked, cast: Cast) => string} */
function booked(event, cast) {
  const group = groupOf(cast.rules, event.group);
  const values = { name: nameOf(event.seat, cast), ranks: group.name, book: group.phrase };
  const mine = event.seat === cast.you;
  if (event.cards.length < group.cards.length) {
    return mine
      ? gettext("You put down a pair of %(ranks)s.", values)
      : gettext("%(name)s put down a pair of %(ranks)s.", values);
  }
  return mine
    ? gettext("You put down %(book)s.", values)
    : gettext("%(name)s put down %(book)s.", values);
}

/**
 * Who held which cards of a claimed set, without naming their suit each time.
 * @type {(event: Claimed, cast: Cast) => string[]}
 */
function holdings({ group, actual }, cast) {
  const set = groupOf(cast.rules, group).cards;
  const form = set.every((card) => card[1] === set[0][1]) ? "short" : "name";
  return [...new Set(set.map((card) => actual[card]))].map((seat) => {
    const held = set.filter((card) => actual[card] === seat);
    const [mine, name] = [seat === cast.you, nameOf(seat, cast)];
    if (held.length === set.length) {
      return mine ? gettext("You had them all.") : gettext("%(name)s had them all.", { name });
    }
    const cards = listOf(held.map((card) => cast.rules.cards[card][form]));
    // Translators: the cards have no articles: "2, 5 and queen".
    if (mine) return gettext("You had the %(cards)s.", { cards });
    return gettext("%(name)s had the %(cards)s.", { name, cards });
  });
}
