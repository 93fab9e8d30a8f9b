/** The middle of the table, where what is happening is shown as faces and pictures. */

import { icon } from "../board/icons.js";
import { el, fill } from "../lib/dom.js";
import { byId } from "../table/page.js";
import { cardBack, faceOf, pictureCard, sign } from "./pictures.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { View } from "../table/types.js" */

export const stage = byId("stage");

/** @type {(scene: string, ...children: Child[]) => void} */
function show(scene, ...children) {
  stage.dataset.scene = scene;
  fill(stage, ...children);
}

/** @type {(seat: number, view: View, badge?: Child) => HTMLElement} */
const actor = (seat, view, badge) =>
  el("span", { class: "actor", "data-seat": seat, "data-you": seat === view.seat },
    faceOf(seat, view), badge);

/**
 * Face, picture, face. What has yet to be chosen is an empty outline.
 * @param {View} view
 * @param {{seat: number, wanted: string | null, target: number | null}} ask
 * @param {"yes" | "no"} [answer]
 */
export function showAsk(view, { seat, wanted, target }, answer) {
  const card = wanted
    ? pictureCard(wanted, [...wanted.slice(1)])
    : el("span", { class: "card gap" });
  const badge = answer && el("span", { class: `answer answer--${answer}` },
    icon(answer === "yes" ? "tick" : "cross"));
  show(
    answer ?? (wanted && target !== null ? "ask" : "choose"),
    actor(seat, view),
    el("span", { class: "wish" }, card, sign("question")),
    target === null ? el("span", { class: "face gap" }) : actor(target, view, badge),
  );
}

/** @type {(view: View, seat: number) => void} */
export function showThinking(view, seat) {
  show("turn", actor(seat, view), el("span", { class: "wish dots" }, el("i"), el("i"), el("i")));
}

/**
 * @param {"caught" | "book"} scene
 * @param {View} view
 * @param {number} seat
 * @param {(string | null)[]} cards Null for one that lies face down.
 */
export function showCards(scene, view, seat, cards) {
  const pictures = cards.map((card) => (card ? pictureCard(card) : cardBack()));
  const spread = el("span", { class: "spread", "data-count": cards.length }, ...pictures);
  show(scene, actor(seat, view), spread);
}

export function showWatching() {
  show("watching", sign("eye"));
}

export function showDeal() {
  show("deal", el("span", { class: "spread", "data-count": 3 }, cardBack(), cardBack(), cardBack()));
}
