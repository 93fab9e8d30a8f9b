/**
 * What is said about a game. The whole room hears it, so a line names a card only when the rules
 * have shown it to everyone: in a question, or in a book.
 */

import { filled, gettext, listOf } from "../lib/messages.js";
import { castOf } from "../table/view.js";
import { WORDS, nameAt } from "./pictures.js";

/** @import { Asked, Booked, Drew } from "../board/types.js" */
/** @import { View } from "../table/types.js" */

/** @type {(ask: Asked, view: View) => string} */
export function question({ target, wanted: [rank, suit] }, view) {
  const asked = filled(WORDS.creatures[rank].question, { name: nameAt(target, view) });
  return suit ? `${asked} ${WORDS.suits[suit]}` : asked;
}

/** @type {(ask: Asked, pond: number) => string} */
export function answer({ cards }, pond) {
  if (cards.length > 0) return gettext("Yes! Here you are.");
  return pond > 0 ? gettext("No. Go fish!") : gettext("No, sorry.");
}

/** @param {Drew} draw */
export function catchOf({ reason, lucky }) {
  if (reason === "refill") return gettext("New cards from the pond.");
  return lucky ? gettext("A lucky catch!") : gettext("A new card for you!");
}

/** @param {Booked} book */
export const book = ({ group, cards }) => WORDS.creatures[group][cards.length > 2 ? "four" : "two"];

/** @type {(seat: number, view: View) => string} */
export function turnOf(seat, view) {
  const [player, name] = [castOf(view).players[seat], nameAt(seat, view)];
  if (player?.stand_in) return gettext("A bot is playing for %(name)s.", { name });
  if (player?.away && seat === view.turn) return waitingFor([seat], view);
  return gettext("It’s %(name)s’s turn.", { name });
}

/** @type {(seats: number[], view: View) => string} */
export const waitingFor = (seats, view) =>
  gettext("Let’s wait a moment for %(names)s.", {
    names: listOf(seats.map((seat) => nameAt(seat, view))),
  });

export const WATCHING = gettext("There is no seat for you in this game. You can watch!");

/** @param {View} view */
export function outcome(view) {
  const winners = view.result?.verdict.winners ?? [];
  if (winners.length === 0) return gettext("The game is over.");
  if (winners.some((seat) => seat === view.seat)) {
    return winners.length > 1 ? gettext("You share the win! Hooray!") : gettext("You win! Hooray!");
  }
  if (winners.length > 1) return gettext("It’s a tie. Well played, everyone!");
  return gettext("%(name)s wins. Well played, everyone!", { name: nameAt(winners[0], view) });
}
