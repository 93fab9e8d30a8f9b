/** The sheet in which a late arrival chooses a bot's seat. */

import { avatar } from "../board/seat.js";
import { teamName } from "../board/sentences.js";
import { el, redraw } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/messages.js";
import { byId, dialogById } from "./page.js";
import { castOf } from "./view.js";

/** @import { View } from "./types.js" */

/** @param {View} view */
export function offerSeats(view) {
  const sheet = dialogById("late-sheet");
  const offered = view.can.includes("take-over");
  byId("late-button").hidden = !offered;
  if (!offered) return sheet.close();
  const bots = view.players.flatMap((player, seat) => (player?.kind === "bot" ? seat : []));
  redraw(byId("late-seats"), bots, () => bots.map((seat) => choice(view, seat)));
  // Written in place: a button that was redrawn after each move would lose a tap.
  for (const seat of bots) {
    const count = view.counts[seat];
    byId(`late-cards-${seat}`).textContent = ngettext("%(count)s card", "%(count)s cards", count);
  }
  if (sheet.hasAttribute("data-reopen")) sheet.showModal();
  sheet.removeAttribute("data-reopen");
}

/**
 * @param {View} view
 * @param {number} seat
 */
function choice(view, seat) {
  const { rules, players } = view;
  return el(
    "button",
    { class: "button", name: "seat", value: seat, "data-key": `seat-${seat}` },
    avatar(seat, castOf(view)),
    el("span", {}, gettext("Take %(name)s’s seat", { name: players[seat]?.name ?? "" })),
    rules.teams && el("small", {}, teamName(rules.sides[seat])),
    el("small", { id: `late-cards-${seat}` }),
  );
}
