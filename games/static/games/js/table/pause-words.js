/** What both kinds of table say of a pause, and the banner that asks for one. */

import { showBanners } from "../layers/banners.js";
import { gettext, listOf, ngettext } from "../lib/messages.js";

/** @import { Command, View } from "./types.js" */

/** @type {(seats: number[], view: View) => string} */
const namesOf = (seats, view) => listOf(seats.map((seat) => view.players[seat]?.name ?? ""));

/**
 * Who paused the game, or whom it waits for. Empty unless it is paused.
 * @param {View} view
 */
export function whyPaused(view) {
  if (!view.paused) return "";
  const { by: [asker], waiting_for: away } = view.paused;
  if (asker === view.seat) return gettext("You paused the game.");
  if (asker !== undefined) return gettext("%(name)s paused the game.", { name: namesOf([asker], view) });
  if (away.some((seat) => seat === view.seat)) return gettext("The game paused while you were away.");
  return gettext("The game is paused, and waits for %(names)s.", { names: namesOf(away, view) });
}

/**
 * @param {View} view
 * @param {Command} command
 */
export function showPauseRequest(view, command) {
  const { pause_request: request, seat } = view;
  if (!request) return showBanners("pause", []);
  const { by: [asker], waiting_for: awaited } = request;
  const mine = awaited.some((each) => each === seat);
  const others = awaited.filter((each) => each !== seat);
  const text = [
    asker === seat
      ? gettext("You asked for a pause.")
      : gettext("%(name)s asks for a pause.", { name: namesOf([asker], view) }),
    others.length > 0 && ngettext("%(names)s has yet to agree.", "%(names)s have yet to agree.",
      others.length, { names: namesOf(others, view) }),
  ].filter(Boolean).join(" ");
  const agree = { label: gettext("Agree"), act: () => command("pause"), primary: true };
  const playOn = { label: gettext("Play on"), act: () => command("resume") };
  const actions = mine ? [agree, playOn] : view.can.includes("resume") ? [playOn] : [];
  showBanners("pause", [{ id: `pause-${asker}`, text, kind: seat === null ? "status" : "game", actions }]);
}

/**
 * Two people often tap at once. The second has what they wanted, and needs no warning.
 * @param {string} type The command.
 * @param {string} code Its refusal.
 */
export const cameSecond = (type, code) =>
  (type === "pause" && code === "paused") || (type === "resume" && code === "not_paused");
