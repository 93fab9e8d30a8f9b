/** Every event in words: for the log, the live region, speech bubbles and move lists. */

import { gettext } from "../lib/messages.js";
import { groupOf } from "./groups.js";

/** @import { Asked, Cast, Claimed, Drew, GameEvent, Rules } from "./types.js" */

const LIST = new Intl.ListFormat("en-GB");
const NUMBERS = ["none", "one", "two", "three", "four"];

/** @param {string[]} items */
export const listed = (items) => LIST.format(items);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {number} team */
export const teamName = (team) => (team === 0 ? "Orange team" : "Blue team");

/**
 * A seat as the subject of a sentence.
 * @param {number} seat
 * @param {Cast} cast
 */
export const who = (seat, cast) =>
  seat === cast.you ? "You" : (cast.players[seat]?.name ?? `Seat ${seat + 1}`);

/**
 * A seat anywhere else in a sentence.
 * @param {number} seat
 * @param {Cast} cast
 */
export const whom = (seat, cast) => (seat === cast.you ? "you" : who(seat, cast));

/**
 * What an ask is for: "kings", "the 9 of hearts", "Mrs Bun".
 * @param {string} wanted
 * @param {Rules} rules
 */
export const wantedPhrase = (wanted, rules) =>
  rules.cards[wanted]?.phrase ?? groupOf(rules, wanted).name;

/**
 * A score with its unit: "3 books", "1 trick", "27 points".
 * @param {number} score
 * @param {Rules} rules
 */
export const scorePhrase = (score, rules) =>
  rules.has_points ? counted(score, "point") : counted(score, ...rules.book_words);

/**
 * An ask as the asker would say it.
 * @param {Asked} event
 * @param {Cast} cast
 */
export function question({ target, wanted }, { rules, players }) {
  const any = rules.ask === "rank" ? "any " : "";
  return `${who(target, { rules, players })}, have you got ${any}${wantedPhrase(wanted, rules)}?`;
}

/**
 * What the player who was asked says.
 * @param {Asked} event
 * @param {Rules} rules
 */
export function answer({ cards }, rules) {
  if (cards.length === 0) return rules.miss_phrase;
  return rules.ask === "rank" ? `Yes, ${NUMBERS[cards.length]}!` : "Yes!";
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
  if (team === null) return "Mixed up, so nobody scores.";
  return `${outcome === "right" ? "Right!" : "Wrong!"} ${teamName(team)} scores.`;
}

/**
 * @param {GameEvent} event
 * @param {Cast} cast
 */
export const sentence = (event, cast) =>
  [happening(event, cast), madeFor(event, cast)].filter(Boolean).join(" ");

/**
 * Says so if a person's move was not their own choice.
 * @param {GameEvent} event
 * @param {Cast} cast
 */
export function madeFor(event, cast) {
  if (!("made_by" in event)) return "";
  const [mine, name] = [event.seat === cast.you, who(event.seat, cast)];
  if (event.made_by === "replay") return gettext("(From the replay.)");
  if (event.made_by === "timeout") {
    if (mine) return gettext("(Made for you: out of time.)");
    return gettext("(Made for %(name)s: out of time.)", { name });
  }
  if (mine) return gettext("(Made for you by a bot.)");
  return gettext("(Made for %(name)s by a bot.)", { name });
}

/**
 * @param {GameEvent} event
 * @param {Cast} cast
 * @returns {string}
 */
function happening(event, cast) {
  const { rules } = cast;
  switch (event.type) {
    case "dealt": {
      const goes = event.first === cast.you ? "go" : "goes";
      return `The cards are dealt. ${who(event.first, cast)} ${goes} first.`;
    }
    case "asked": {
      const asked = `${who(event.seat, cast)} asked ${whom(event.target, cast)}`;
      const ask = `${asked} for ${wantedPhrase(event.wanted, rules)}`;
      if (event.cards.length === 0) return `${ask}: “${rules.miss_phrase}”`;
      return `${ask} and got ${rules.ask === "rank" ? NUMBERS[event.cards.length] : "it"}.`;
    }
    case "drew":
      return drawSentence(event, cast);
    case "booked": {
      const { name, cards } = groupOf(rules, event.group);
      const book = event.cards.length < cards.length ? `a pair of ${name}` : `the ${name}`;
      return `${who(event.seat, cast)} put down ${book}.`;
    }
    case "claimed":
      return claimSentence(event, cast);
    case "passed":
      return `${who(event.seat, cast)} passed the turn to ${whom(event.target, cast)}.`;
    case "ended":
      return gameOver(cast);
  }
}

/**
 * @param {Drew} event
 * @param {Cast} cast
 */
function drawSentence({ seat, reason, count, cards, lucky }, cast) {
  const name = who(seat, cast);
  if (reason === "refill") return `${name} ran out and took ${counted(count, "new card")}.`;
  const card = cards ? wantedPhrase(cards[0], cast.rules) : "a card";
  return lucky ? `${name} drew ${card}: a lucky catch!` : `${name} drew ${card}.`;
}

/**
 * @param {Claimed} event
 * @param {Cast} cast
 */
function claimSentence(event, cast) {
  const { name, cards } = groupOf(cast.rules, event.group);
  const claim = `${who(event.seat, cast)} claimed the ${name}. ${claimOutcome(event)}`;
  const holdings = [...new Set(cards.map((card) => event.actual[card]))].map((seat) => {
    const held = cards.filter((card) => event.actual[card] === seat);
    const what = held.length === cards.length ? "them all" : inBrief(held, cast.rules);
    return `${who(seat, cast)} had ${what}.`;
  });
  return [claim, ...holdings].join(" ");
}

/**
 * Cards of one set, without naming their suit each time: "the 2, 5 and 7".
 * @param {string[]} cards
 * @param {Rules} rules
 */
function inBrief(cards, rules) {
  const set = groupOf(rules, cards[0]).cards;
  const oneSuit = set.every((card) => card[1] === set[0][1]);
  const names = cards.map((card) => rules.cards[card].name);
  return `the ${listed(oneSuit ? names.map((name) => name.split(" ")[0]) : names)}`;
}
