/** Lengths of time that are too long to count down in seconds. */

import { formatNumber } from "./messages.js";

export const DAY = 24 * 60 * 60;

const UNITS = /** @type {const} */ ([["day", DAY], ["hour", 3600], ["minute", 60]]);
/** No live clock runs for longer. */
const SECONDS_COUNTED = 600;

/**
 * Such as "2d 5h", "23h 59m" or "40m". It is empty once the seconds matter.
 * @param {number} seconds
 */
export function roughly(seconds) {
  if (seconds <= SECONDS_COUNTED) return "";
  const largest = UNITS.findIndex(([, size]) => seconds >= size);
  const parts = UNITS.slice(largest, largest + 2).flatMap(([unit, size]) => {
    const count = Math.floor(seconds / size);
    seconds -= count * size;
    return count > 0 ? formatNumber(count, { style: "unit", unit, unitDisplay: "narrow" }) : [];
  });
  return parts.join(" ");
}
