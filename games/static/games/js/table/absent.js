/** What both kinds of table offer to do about a player who has gone. */

import { confirmed } from "../lib/confirm.js";
import { redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { button, byId } from "./page.js";
import { aboutBringing, stranded } from "./sharing.js";
import { absentees } from "./view.js";

/** @import { Command, View } from "./types.js" */

/**
 * @param {View} view
 * @param {Command} command
 */
export function offerAbsentSeats(view, command) {
  const [absent, ours] = [absentees(view), stranded(view)];
  const named = (/** @type {number} */ seat) => ({ name: view.players[seat]?.name ?? "" });
  const bring = async (/** @type {number} */ seat) => {
    if (await confirmed(aboutBringing(view, seat))) await command("bring-here", { seat });
  };
  redraw(byId("absentees"), [absent, ours], () => [
    ...ours.map((seat) =>
      button(`bring-${seat}`, () => bring(seat), { "data-closes": true },
        gettext("Play %(name)s’s cards on this device", named(seat)))),
    ...absent.map((seat) =>
      button(`seat-${seat}`, () => command("hand-over", { seat }), { "data-closes": true },
        gettext("Let a bot play for %(name)s", named(seat)))),
  ]);
}
