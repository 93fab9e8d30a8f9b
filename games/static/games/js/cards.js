/** Playing cards, drawn from the same sprites as the `{% card %}` template tag. */

import { gettext } from "./lib/messages.js";

/** @import { Rules } from "./board/types.js" */

const SVG = "http://www.w3.org/2000/svg";

/**
 * A card, as wide as the CSS variable `--card-width` says.
 * @param {string | null} code A card's code, or null for a card lying face down.
 * @param {Pick<Rules, "cards">} [rules] They name it, unless it is only decoration.
 * @returns {HTMLElement}
 */
export function cardElement(code, rules) {
  const card = document.createElement("span");
  card.className = "card";
  card.dataset.card = code ?? "back";
  card.setAttribute("role", "img");
  const name = code ? rules?.cards[code].name : gettext("face-down card");
  if (name) card.setAttribute("aria-label", name);
  card.append(picture(code?.includes("-") ? "families" : "cards", `card-${code ?? "back"}`));
  return card;
}

/**
 * A small picture for a suit ("H") or a family ("bun"), as tall as the text around it.
 * It is decoration: put the name beside it.
 * @param {string} key
 */
export function emblemElement(key) {
  const emblem = picture(key.length === 1 ? "cards" : "families", `emblem-${key}`);
  emblem.classList.add("emblem");
  emblem.dataset.emblem = key;
  return emblem;
}

/**
 * The face of one of the site's bots. It is decoration: put the name beside it.
 * @param {string} name
 */
export function botFace(name) {
  const face = picture("cards", `bot-${name}`);
  face.classList.add("bot-face");
  return face;
}

/**
 * The face that a person picked. It is decoration too.
 * @param {string} name
 */
export function personFace(name) {
  const face = picture("cards", `face-${name}`);
  face.classList.add("bot-face");
  return face;
}

/**
 * @param {"cards" | "families"} sprite Its address is on the root element.
 * @param {string} id
 */
const picture = (sprite, id) => spritePart(document.documentElement.dataset[sprite] ?? "", id);

/**
 * @param {string} address
 * @param {string} id
 */
export function spritePart(address, id) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", `${address}#${id}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}
