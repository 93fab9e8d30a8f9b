/** Says on every page that games by days are waiting for a move, and leads to the most urgent. */

import { showBanners } from "../layers/banners.js";
import { gettext, ngettext } from "../lib/messages.js";

/**
 * @param {string[]} addresses Of those games' tables, the most urgent first.
 * @param {string} lobby Where they are all listed.
 */
export function showTurns(addresses, lobby) {
  const others = addresses.filter((address) => address !== location.pathname);
  const count = others.length;
  // A game by days has a button of its own, where the player has just made their move.
  const button = /** @type {HTMLAnchorElement | null} */ (
    document.querySelector("#dock.is-by-days:not([hidden]) #next-game")
  );
  if (button) {
    button.hidden = count === 0;
    button.href = others[0] ?? lobby;
    button.dataset.count = String(count);
  }
  if (button || count === 0) return showBanners("turns", []);
  const atTable = document.body.matches(".table-page");
  const text = atTable
    ? ngettext("It’s your turn in %(count)s other game.", "It’s your turn in %(count)s other games.", count)
    : ngettext("It’s your turn in %(count)s game.", "It’s your turn in %(count)s games.", count);
  const actions = [
    { label: atTable ? gettext("Next game") : gettext("Play"), url: others[0], primary: true },
    ...(count > 1 && location.pathname !== lobby ? [{ label: gettext("See all"), url: lobby }] : []),
  ];
  const folded = document.querySelector(".is-playing #dock:not([hidden])") !== null;
  const kind = folded ? "status" : "news";
  showBanners("turns", [{ id: `turns-${others.join()}`, text, kind, actions, folded }]);
}
