/** Plain readings of a view, for a device that several people share. */

import { gettext } from "../lib/messages.js";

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
  const can = view.can.filter((name) => !["return", "extend", "take-win"].includes(name));
  return { ...view, seat: null, hand: [], legal: {}, can, log: view.log.map(inPublic) };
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
