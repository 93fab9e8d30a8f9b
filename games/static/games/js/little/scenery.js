/** The table around the stage: the players, the pond and the hand. It knows no rule. */

import { grouped } from "../board/groups.js";
import { icon } from "../board/icons.js";
import { motionWanted } from "../board/motion.js";
import { decoration, el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { button, byId } from "../table/page.js";
import { isShared } from "../table/sharing.js";
import { castOf } from "../table/view.js";
import { WORDS, cardBack, faceOf, nameAt, onlooker, pictureCard, sign } from "./pictures.js";

/** @import { Position } from "../board/types.js" */
/** @import { View } from "../table/types.js" */

/**
 * @typedef {object} Offer What may be tapped on your turn, and what has been.
 * @property {string | null} rank
 * @property {string[] | null} suits While the suit of an exact card is to be chosen.
 * @property {number[]} targets
 * @property {number | null} target
 * @property {"card" | "face"} next
 */

const CARD_RATIO = 1.25;
const MOST_BACKS = 8;
const FLIGHT_MS = 650;

export const pond = byId("pond");
const [table, rivals, own, hand] = ["table", "rivals", "own", "hand"].map(byId);

/** Whoever is choosing a move listens here. */
export const taps = {
  rank: (/** @type {string | null} */ _rank) => {},
  suit: (/** @type {string} */ _suit) => {},
  face: (/** @type {number} */ _seat) => {},
};

new ResizeObserver(fitHand).observe(hand);

/**
 * @param {View} view
 * @param {Position} position
 * @param {Offer | null} [offer]
 */
export function drawTable(view, position, offer = null) {
  const { turn, counts, books } = position;
  const { players } = castOf(view);
  const seats = counts.map((_, step) => ((view.seat ?? 0) + step) % counts.length);
  const inputs = [players, view.seat, turn, counts, books, offer];
  table.dataset.next = offer?.next ?? "";
  redraw(rivals, inputs, () =>
    seats.filter((seat) => seat !== view.seat).map((seat) => place(seat, view, position, offer)));
  redraw(own, inputs, () => [
    view.seat === null ? !isShared(view) && onlooker() : place(view.seat, view, position, null),
  ]);
  redraw(pond, position.pond, () => [
    ...Array.from({ length: Math.min(position.pond, 3) }, cardBack),
    sign("point"),
  ]);
  const held = (view.seat !== null && position.hands[view.seat]) || [];
  redraw(hand, [held, offer], () =>
    offer?.rank && offer.suits ? suitChoices(offer.rank, offer.suits) : cards(held, view, offer));
  fitHand();
}

/** @type {(seat: number, view: View, position: Position, offer: Offer | null) => HTMLElement} */
function place(seat, view, { turn, counts, books }, offer) {
  const won = books.filter(({ owner }) => owner === seat);
  const [name, player] = [nameAt(seat, view), castOf(view).players[seat]];
  const mine = seat === view.seat;
  const label = gettext("%(name)s. Cards: %(cards)s. Score: %(score)s.",
    { name, cards: counts[seat], score: won.length });
  const parts = [
    faceOf(seat, view),
    el("span", { class: "pile", "data-score": won.length },
      ...won.slice(-2).map(({ group }) => pictureCard(group)),
      won.length > 0 && el("b", {}, `${won.length}`)),
    !mine && el("span", { class: "backs" },
      ...Array.from({ length: Math.min(counts[seat], MOST_BACKS) }, cardBack)),
    player?.stand_in ? el("span", { class: "sign sign--bot" }, icon("bot")) : player?.away && sign("sleep"),
  ];
  const attributes = {
    class: "place",
    "aria-label": label,
    "data-seat": `${seat}`,
    "data-turn": turn === seat,
  };
  if (mine) return el("div", { ...attributes, role: "img" }, ...parts);
  const state = {
    "aria-disabled": String(!offer?.targets.includes(seat)),
    "aria-pressed": String(offer?.target === seat),
  };
  return button(`seat-${seat}`, () => taps.face(seat), { ...attributes, ...state },
    ...parts, sign("point"));
}

/** @type {(held: string[], view: View, offer: Offer | null) => HTMLElement[]} */
function cards(held, { rules }, offer) {
  return grouped(rules, held).map(({ group: { id }, cards: ofRank }, at) => {
    const { name } = WORDS.creatures[id];
    const attributes = {
      class: "held",
      "aria-label": ofRank.length > 1 ? `${name} × ${ofRank.length}` : name,
      "aria-disabled": String(!offer),
      "aria-pressed": String(offer?.rank === id),
    };
    const stack = ofRank.map(() =>
      pictureCard(id, rules.ask === "card" ? ofRank.map((card) => card[1]) : []));
    return button(`rank-${id}`, () => taps.rank(id), attributes, ...stack,
      ofRank.length > 1 && el("b", {}, `${ofRank.length}`), at === 0 && sign("point"));
  });
}

/** @type {(rank: string, suits: string[]) => HTMLElement[]} */
function suitChoices(rank, suits) {
  const back = { class: "held held--back", "aria-label": gettext("Back") };
  return [
    ...suits.map((suit, at) =>
      button(`suit-${suit}`, () => taps.suit(suit), { class: "held", "aria-label": WORDS.suits[suit] },
        pictureCard(rank, [suit]), at === 0 && sign("point"))),
    button(`rank-${rank}`, () => taps.rank(null), back, icon("back")),
  ];
}

/** Makes the cards as large as the space allows, in however many rows that takes. */
function fitHand() {
  const count = Math.max(hand.childElementCount, 1);
  const widths = Array.from({ length: count }, (_, at) => at + 1).map((rows) =>
    Math.min(hand.clientWidth / Math.ceil(count / rows), hand.clientHeight / rows / CARD_RATIO));
  hand.style.setProperty("--slot", `${Math.floor(Math.max(...widths))}px`);
}

/**
 * Where a seat keeps its cards, or its books.
 * @type {(seat: number, view: View, part?: ".face" | ".pile") => Element}
 */
export function spotOf(seat, view, part = ".face") {
  if (seat === view.seat && part === ".face") return hand;
  return table.querySelector(`.place[data-seat="${seat}"] ${part}`) ?? table;
}

/**
 * @param {string | null} code
 * @param {Element} from
 * @param {Element} to
 * @param {number} speed
 */
export async function fly(code, from, to, speed) {
  if (!motionWanted()) return;
  const card = code ? pictureCard(code) : cardBack();
  const flyer = table.appendChild(decoration(el("span", { class: "flyer" }, card)));
  const keyframes = [from, to].map((spot, at) => {
    const { x, y, width, height } = spot.getBoundingClientRect();
    const centre = `translate(${x + width / 2}px, ${y + height / 2}px) translate(-50%, -50%)`;
    return { transform: `${centre} scale(${at ? 0.6 : 1})` };
  });
  const duration = FLIGHT_MS / speed;
  flyer.animate(keyframes, { duration, easing: "ease-in-out", fill: "both" });
  await new Promise((landed) => setTimeout(landed, duration));
  flyer.remove();
}
