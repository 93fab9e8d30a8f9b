/** The end: each player's books in a row, so that the longest row can be seen to win. */

import { el, redraw, spoken } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { byId } from "../table/page.js";
import { outcome } from "./lines.js";
import { faceOf, nameAt, pictureCard, sign } from "./pictures.js";

/** @import { View } from "../table/types.js" */

/**
 * @param {View} view
 * @returns {string} What to say.
 */
export function drawEnding(view) {
  const { result, books, scores } = view;
  const { order = [], winners = [], by_cards: byCards = true, text = "" } = result?.verdict ?? {};
  const podium = byId("podium");
  podium.style.setProperty("--most", `${Math.max(...scores, 1)}`);
  redraw(podium, [view.id, order, view.players], () =>
    order.map((seat) => {
      const won = books.filter(({ owner }) => owner === seat);
      const winner = winners.includes(seat);
      return el("li", { "data-winner": winner, "data-seat": seat, "data-you": seat === view.seat },
        el("span", { class: "actor" }, faceOf(seat, view), winner && sign("crown")),
        spoken(nameAt(seat, view)),
        el("span", { class: "catch" }, ...won.map(({ group }) => pictureCard(group))),
        el("b", {}, `${won.length}`));
    }));
  byId("ending-reason").textContent = byCards ? "" : text;
  return [outcome(view), gettext("Tap the big button to play again.")].join(" ");
}
