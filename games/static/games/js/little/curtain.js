/** In place of the hand on a shared device: the face of whoever is to take it, or only backs. */

import { icon } from "../board/icons.js";
import { decoration, el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { button, byId } from "../table/page.js";
import { cardBack, faceOf, nameAt, sign } from "./pictures.js";

/** @import { View } from "../table/types.js" */

const curtain = byId("curtain");
const backs = () => decoration(el("span", { class: "curtain__backs" }, cardBack(), cardBack(), cardBack()));

/** @param {boolean} drawn */
function show(drawn) {
  curtain.hidden = !drawn;
  byId("hand").hidden = drawn;
}

/** @param {boolean} drawn */
export function drawCurtain(drawn) {
  show(drawn);
  redraw(curtain, drawn, () => [drawn && backs()]);
}

/**
 * @param {number} seat
 * @param {View} view
 * @param {() => void} tapped
 * @returns {string} What to say.
 */
export function callFor(seat, view, tapped) {
  const name = nameAt(seat, view);
  const attributes = { class: "curtain__next", "aria-label": gettext("I’m %(name)s: show my cards", { name }) };
  show(true);
  redraw(curtain, [seat, view.id, view.players], () => [
    button(`show-${seat}`, tapped, attributes,
      backs(), el("span", { class: "curtain__arrow" }, icon("onward")),
      el("span", { class: "actor" }, faceOf(seat, view)), sign("point")),
  ]);
  return gettext("Pass it to %(name)s. %(name)s, tap your face!", { name });
}
