/** The way to a player's notes, whose scripts are fetched only when they are wanted. */

import { inTime } from "../lib/requests.js";
import { recall } from "../lib/tab-memory.js";

/** @import { Marks } from "../notebook/marks.js" */
/** @import { View } from "./types.js" */

/** @type {(table: string, seat: number) => string} Where the tab keeps marks until they are stored. */
const unsentKey = (table, seat) => `unsent-marks-${table}-${seat}`;

/** @type {Map<number, Marks>} */
const bySeat = new Map();

/** @param {View} view */
export const hasNotebook = (view) =>
  view.history === "full" && !view.result && view.device_seats.some((seat) => seat === view.seat);

/**
 * @param {string} table
 * @param {number} seat
 */
export async function loadMarks(table, seat) {
  const { Marks } = await inTime(import("../notebook/marks.js"));
  const marks = bySeat.get(seat) ?? new Marks(table, seat, unsentKey(table, seat));
  bySeat.set(seat, marks);
  return marks;
}

/** @param {View} view A reload may have come between a mark and its saving. */
export function sendLeftOverMarks({ id, device_seats: seats }) {
  for (const seat of seats) {
    if (recall(unsentKey(id, seat), null)) loadMarks(id, seat).then((marks) => marks.sync(), () => {});
  }
}
