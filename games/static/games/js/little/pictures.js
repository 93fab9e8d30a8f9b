/** What the picture table is drawn with: cards, faces and signs, and what they are called. */

import { rankOf } from "../board/groups.js";
import { botFace, cardElement, emblemElement, personFace, spritePart } from "../cards.js";
import { decoration, el } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { byId, pageData } from "../table/page.js";

/** @import { View } from "../table/types.js" */

/**
 * From games/little/words.py.
 * @type {{
 *   creatures: Record<string, {name: string, question: string, two: string, four: string}>,
 *   suits: Record<string, string>,
 *   faces: Record<string, string>,
 *   bots: string[],
 * }}
 */
export const WORDS = JSON.parse(byId("words").textContent ?? "");

/** @param {string} key A rank, or the name of a sign in games/art/signs.py. */
function drawing(key) {
  const svg = spritePart(pageData("pictures"), `picture-${key}`);
  svg.dataset.picture = key;
  return svg;
}

/** @param {"again" | "crown" | "eye" | "lock" | "pause" | "play" | "point" | "question" | "sleep"} name */
export function sign(name) {
  return el("span", { class: `sign sign--${name}` }, drawing(name));
}

/**
 * A card, as decoration. Its corner has the rank, for a grown-up who plays with ordinary cards.
 * @param {string} code A rank or a card.
 * @param {string[]} [suits] Shown only where the rules ask for an exact card.
 */
export function pictureCard(code, suits = []) {
  const marks = suits.map((suit) => el("i", { "data-suit": suit }, emblemElement(suit)));
  return decoration(
    el("span", { class: "card picture", "data-rank": code[0], "data-index": rankOf(code) },
      drawing(code[0]), marks.length > 0 && el("span", { class: "picture__suits" }, ...marks)),
  );
}

/** It stands where a player's own face would. */
export const onlooker = () =>
  el("p", { class: "onlooker" }, sign("eye"), gettext("You are watching"));

export const cardBack = () => decoration(cardElement(null));

/**
 * @param {SVGElement} portrait
 * @param {number} seat
 */
export const framed = (portrait, seat) =>
  decoration(el("span", { class: "face", "data-hue": seat % 4 }, portrait));

/**
 * A free seat shows the bot that would take it, and someone who has not picked has a spare face.
 * @param {number} seat
 * @param {View} view
 */
export function faceOf(seat, { players, reserved }) {
  const player = players[seat] ?? reserved[seat];
  if (!player || players[seat]?.kind === "bot") {
    return framed(botFace(player?.name ?? WORDS.bots[seat]), seat);
  }
  /** @type {unknown[]} */
  const taken = [...players, ...reserved].map((each) => each?.face);
  const spare = Object.keys(WORDS.faces).filter((face) => !taken.includes(face));
  return framed(personFace(player.face ?? spare[seat % spare.length]), seat);
}

/**
 * The server names people by their faces, which a child can match to what is said.
 * @param {number} seat
 * @param {View} view
 */
export function nameAt(seat, { players, reserved }) {
  return (players[seat] ?? reserved[seat])?.name ?? WORDS.bots[seat];
}
