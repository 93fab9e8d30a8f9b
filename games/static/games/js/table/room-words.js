/** What the waiting room says and asks. */

import { gettext, listOf, ngettext } from "../lib/messages.js";
import { byDays, castOf, isSomeone } from "./view.js";

/** @import { Question } from "../lib/confirm.js" */
/** @import { View } from "./types.js" */

/** @param {View} view */
export const awaySeats = (view) =>
  castOf(view).players.flatMap((player, seat) => (player?.away ? seat : []));

/** @param {View} view */
export const awaitedNames = (view) => view.reserved.flatMap((kept) => kept?.name ?? []);

/** @param {View} view */
const awayNames = (view) => awaySeats(view).map((seat) => view.players[seat]?.name ?? "");

/** @param {View} view */
export function waitingFor(view) {
  const free = view.players.filter((player) => !player).length;
  const [awaited, away] = [awaitedNames(view), awayNames(view)];
  if (view.origin === "queue" || view.origin === "challenge") {
    return away.length > 0
      ? gettext("Waiting for %(names)s", { names: listOf(away) })
      : gettext("One moment…");
  }
  if (view.no_seat && view.no_seat.code !== "needs_account") return view.no_seat.detail;
  if (view.reserved_seat !== null) return gettext("A seat is reserved for you");
  if (free > awaited.length) {
    return ngettext("Waiting for %(count)s more player", "Waiting for %(count)s more players", free);
  }
  if (free > 0) return gettext("Waiting for %(names)s", { names: listOf(awaited) });
  const busy = view.players.flatMap((player) => (player?.busy ? player.name : []));
  if (busy.length > 0) {
    const names = { names: listOf(busy) };
    return ngettext("%(names)s is in another game", "%(names)s are in other games", busy.length, names);
  }
  if (away.length > 0) return gettext("Waiting for %(names)s to come back", { names: listOf(away) });
  if (view.can.includes("start") && byDays(view)) return gettext("Every seat is taken. Ready when you are!");
  if (view.can.includes("start")) return gettext("Everyone is here. Ready when you are!");
  const host = view.players[view.host ?? 0]?.name ?? "";
  return view.seat === null
    ? gettext("The table is full, but you can watch. Waiting for %(host)s to start", { host })
    : gettext("Waiting for %(host)s to start", { host });
}

/**
 * @param {View} view
 * @returns {Question}
 */
export function aboutStarting(view) {
  const away = awayNames(view);
  return {
    title: gettext("Start without %(names)s?", { names: listOf(away) }),
    text: view.rated
      ? gettext("The game is rated, and the clock will move for anyone who is not here.")
      : view.turn_seconds
        ? gettext("The clock will move for anyone who is not here.")
        : gettext("The game will wait whenever it is the turn of someone who is not here."),
    yes: gettext("Start anyway"),
    no: gettext("Wait"),
  };
}

/**
 * @param {View} view
 * @returns {Question}
 */
export const aboutLeaving = (view) => ({
  title: gettext("Leave this table?"),
  text: view.players.filter((player) => isSomeone(player) && player?.added_by === null).length > 1
    ? gettext("Someone else will become its host.")
    : gettext("It will close, and its link will stop working."),
  yes: gettext("Yes, leave"),
  no: gettext("Stay"),
});

/**
 * @param {View} view
 * @returns {Question}
 */
export const aboutCallingOff = (view) => ({
  title: gettext("Stop waiting for %(names)s?", { names: listOf(awayNames(view)) }),
  text: gettext("The game is called off and you leave the queue. It costs you nothing."),
  yes: gettext("Yes, leave"),
  no: gettext("Stay"),
});

/**
 * Whose device or account an added player is on, unless they are away.
 * @type {(seat: number, view: View) => string}
 */
export function companyOf(seat, view) {
  const adder = view.players[view.players[seat]?.added_by ?? -1];
  if (!adder || awaySeats(view).includes(seat)) return "";
  if (view.device_seats.includes(seat)) return gettext("on this device");
  return gettext("with %(name)s", { name: adder.name });
}

/** @param {View["ratings"][number]} rated */
export function rating(rated) {
  if (!rated) return "";
  const { value } = rated;
  return rated.provisional
    ? gettext("rated about %(value)s", { value })
    : gettext("rated %(value)s", { value });
}

/**
 * @param {string} name
 * @returns {Question}
 */
export const aboutRemoving = (name) => ({
  title: gettext("Remove %(name)s?", { name }),
  text: gettext("They cannot sit down again unless you let them back."),
  yes: gettext("Yes, remove"),
});

/**
 * @param {string[]} names
 * @returns {Question}
 */
export const aboutNotWaiting = (names) => ({
  title: gettext("Stop waiting for %(names)s?", { names: listOf(names) }),
  text: ngettext(
    "Their seat will no longer be reserved.",
    "Their seats will no longer be reserved.",
    names.length,
  ),
  yes: gettext("Stop waiting"),
  no: gettext("Wait"),
});
