/** Plain readings of a view, for a device that several people share. */

import { gettext, listOf } from "../lib/messages.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { View } from "./types.js" */

/** @param {View} view */
export const isShared = (view) => view.device_seats.length > 1;

/**
 * The seats on this device whose people have not resigned.
 * @param {View} view
 */
export const sharers = (view) => view.device_seats.filter((seat) => !view.players[seat]?.resigned);

/**
 * The seat on turn, if someone at this device must move for it.
 * @param {View} view
 */
export function wantedHere(view) {
  return sharers(view).find((seat) => seat === view.turn && !view.players[seat]?.stand_in) ?? null;
}

/**
 * Whether the person who is looking at their cards has no more use for the device.
 * @param {View} view
 */
export function isDoneWith(view) {
  const resigned = !sharers(view).some((seat) => seat === view.seat);
  return view.result !== null || resigned || (wantedHere(view) ?? view.seat) !== view.seat;
}

/**
 * The view that everyone round the device may see: a spectator's.
 * @param {View} view
 * @returns {View}
 */
export function covered(view) {
  const can = view.can.filter((name) => !["return", "extend", "take-win", "skip"].includes(name));
  return { ...view, seat: null, hand: [], legal: {}, askable: null, can, log: view.log.map(inPublic) };
}

/**
 * @param {GameEvent} event
 * @returns {GameEvent}
 */
export function inPublic(event) {
  if (event.type === "dealt") return { ...event, hands: event.hands.map(() => null) };
  return event.type === "drew" && !event.lucky ? { ...event, cards: null } : event;
}

/** @param {View} view */
export function aboutResigning(view) {
  if (!isShared(view)) return gettext("Resign this game?");
  return gettext("Resign for %(name)s?", { name: view.players[view.seat ?? -1]?.name ?? "" });
}

/**
 * The seat of the account under which a seat plays.
 * @type {(seat: number, view: View) => number}
 */
export const accountOf = (seat, { players }) => players[seat]?.added_by ?? seat;

/**
 * The seats of this account whose own devices have gone.
 * @param {View} view
 */
export function stranded(view) {
  const { can, device_seats: here, players, present } = view;
  if (!can.includes("bring-here")) return [];
  return players.flatMap((player, seat) => {
    const ours = accountOf(seat, view) === accountOf(here[0], view);
    return ours && !player?.resigned && !here.includes(seat) && !present.includes(seat) ? seat : [];
  });
}

/** @type {(view: View, seats: number[]) => string} */
const namesOf = ({ players }, seats) => listOf(seats.map((seat) => players[seat]?.name ?? ""));

/**
 * The question before a stranded seat is brought here, with everyone who shares its device.
 * @param {View} view
 * @param {number} seat
 */
export function aboutBringing(view, seat) {
  const apart = (/** @type {number} */ each) => view.players[each]?.own_device;
  const alike = stranded(view).filter((each) => apart(each) === apart(seat));
  // A view does not say which of the seats on second devices are on the same one.
  const names = namesOf(view, apart(seat) ? [seat] : alike);
  const text = apart(seat) && alike.length > 1
    ? gettext("This device will show the cards of %(names)s, and of anyone who shares their device. Ask first: they may only be offline.", { names })
    : gettext("This device will show the cards of %(names)s. Ask first: they may only be offline.", { names });
  const title = gettext("Play %(name)s’s cards on this device?", { name: namesOf(view, [seat]) });
  return { title, text, yes: gettext("Play them here") };
}

/**
 * Who else moves when a lost seat is given back, or "" if nobody does.
 * @param {View} view
 * @param {number} seat
 */
export function aboutAddedPlayers(view, seat) {
  const added = view.players.flatMap((player, each) => (player?.added_by === seat && !player.resigned ? each : []));
  if (!added.length) return "";
  return gettext("The cards of everyone they added go too: %(names)s.", { names: namesOf(view, added) });
}
