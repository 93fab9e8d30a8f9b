/** A seat's name where there may be room for only a few letters of it. */

import { decoration, el, spoken } from "../lib/dom.js";
import { who } from "./sentences.js";

/** @import { Cast } from "./types.js" */

/** The narrowest place, a column of the eight-seat grid, holds about this many letters. */
const ALWAYS_FITS = 4;
const ENDING = 2;

/** @param {string} name Each with the accents and joiners that belong to it. */
const letters = (name) => name.match(/\P{M}(?:\p{M}|\u200d\P{M})*/gu) ?? [name];

/** @param {string} name */
const initial = (name) => letters(name)[0].toLowerCase();

/** @param {string} name */
const ending = (name) => letters(name).slice(-ENDING).join("");

/**
 * A name that could be cut to look like another at the table is cut in the middle instead, and
 * keeps its ending: "Chri…er", "Chri…na". If they end alike too, each gains its seat's number.
 * @param {number} seat
 * @param {Cast} cast
 */
export function seatName(seat, cast) {
  const name = who(seat, cast);
  const rivals = cast.players.flatMap((player, other) =>
    player && other !== seat && initial(player.name) === initial(name) ? player.name : [],
  );
  if (rivals.length === 0 || seat === cast.you || letters(name).length <= ALWAYS_FITS) {
    return el("bdi", {}, name);
  }
  const end = ending(name);
  const numbered = rivals.some((rival) => ending(rival).toLowerCase() === end.toLowerCase());
  const parts = numbered
    ? { "data-start": name, "data-end": seat + 1, "data-numbered": true }
    : { "data-start": name.slice(0, -end.length), "data-end": end };
  // The stylesheet draws the two parts, which leaves the text whole for screen readers and search.
  const drawn = decoration(el("span", { class: "short-name", ...parts }));
  return el("bdi", {}, drawn, spoken(name));
}
