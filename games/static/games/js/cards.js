/** Playing cards, drawn from the same sprites as the `{% card %}` template tag. */

const SVG = "http://www.w3.org/2000/svg";

/** @type {Record<string, string>} */
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const JOKERS = { RJ: "red joker", BJ: "black joker" };

/** @param {string} word */
const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/**
 * A card's name in words: "10 of diamonds", "red joker", "Mrs Bun".
 * @param {string} code
 */
export function cardName(code) {
  if (code.includes("-")) return code.split("-").reverse().map(capitalised).join(" ");
  const rank = code.charAt(0);
  return JOKERS[code] ?? `${RANKS[rank] ?? rank} of ${SUITS[code.charAt(1)]}`;
}

/**
 * A card, as wide as the CSS variable `--card-width` says.
 * @param {string | null} code A card's code, or null for a card lying face down.
 * @returns {HTMLElement}
 */
export function cardElement(code) {
  const card = document.createElement("span");
  card.className = "card";
  card.dataset.card = code ?? "back";
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", code ? cardName(code) : "face-down card");
  card.append(picture(code?.includes("-") ? "families" : "cards", `card-${code ?? "back"}`));
  return card;
}

/**
 * A small picture for a suit ("H") or a family ("bun"), as tall as the text around it.
 * It is decoration: put the name beside it.
 * @param {string} key
 */
export function emblemElement(key) {
  const emblem = picture(key in SUITS ? "cards" : "families", `emblem-${key}`);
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
 * @param {"cards" | "families"} sprite Its address is on the root element.
 * @param {string} id
 */
function picture(sprite, id) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", `${document.documentElement.dataset[sprite]}#${id}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}
