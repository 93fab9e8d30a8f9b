/** Before the deal: picking a face, and the button that starts the game. */

import { personFace } from "../cards.js";
import { el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { button, byId } from "../table/page.js";
import { playSound } from "../table/sound.js";
import { WORDS, faceOf, framed, nameAt, sign } from "./pictures.js";

/** @import { Command, View } from "../table/types.js" */

/** @param {View} view */
export function needsFace({ seat, players, can }) {
  if (seat !== null) return !players[seat]?.face && can.includes("face");
  return can.includes("join") || can.includes("take-over");
}

/**
 * @param {View} view
 * @param {(face: string) => void} pick
 * @returns {string} What to say.
 */
export function drawFaces({ players, seat }, pick) {
  const taken = players.map((player, at) => at !== seat && player?.face);
  redraw(byId("faces"), taken, () =>
    Object.entries(WORDS.faces).map(([face, name], at) => {
      const disabled = taken.some((each) => each === face);
      const attributes = { class: "pick", "aria-label": name, disabled };
      const picked = () => {
        playSound("pop");
        pick(face);
      };
      return button(face, picked, attributes, framed(personFace(face), at), at === 0 && sign("point"));
    }));
  return gettext("Who will you be? Tap a face.");
}

/**
 * @param {View} view
 * @param {boolean} patient Whether to go on waiting for someone whose seat is reserved.
 * @param {() => void} pickAgain
 * @returns {string} What to say.
 */
export function drawLineUp(view, patient, pickAgain) {
  const { players, reserved, seat: me, can } = view;
  redraw(byId("line-up"), [players, reserved, me], () =>
    players.map((_, seat) => {
      const parts = [faceOf(seat, view), el("bdi", {}, nameAt(seat, view))];
      const attributes = { class: "pick", "data-you": seat === me };
      if (seat === me) return button("me", pickAgain, attributes, ...parts);
      return el("div", attributes, ...parts);
    }));
  const mayStart = can.includes("fill") && !(patient && reserved.some(Boolean));
  byId("start").hidden = !mayStart;
  byId("waiting").hidden = mayStart;
  if (!mayStart || me === null) return gettext("Wait a moment. The game will start soon.");
  return gettext("Hello, %(name)s! Tap the big button to play.", { name: nameAt(me, view) });
}

/**
 * Easy bots take the seats that no invited device has.
 * @param {View} view
 * @param {Command} command
 */
export async function start(view, command) {
  const full = view.players.every(Boolean) || (await command("fill", { level: "easy" }));
  if (full) await command("start");
}
