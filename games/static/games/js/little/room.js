/** Before the deal: picking a face, and the button that starts the game. */

import { personFace } from "../cards.js";
import { el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { button, byId } from "../table/page.js";
import { playSound } from "../table/sound.js";
import { castOf } from "../table/view.js";
import { WATCHING, waitingFor } from "./lines.js";
import { WORDS, faceOf, framed, nameAt, onlooker, sign } from "./pictures.js";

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
export function drawFaces({ players, reserved, seat, reserved_seat: keptSeat }, pick) {
  /** @type {string[]} */
  const taken = players.map((player, at) => (player ?? reserved[at])?.face ?? "");
  const [mine] = taken.splice(seat ?? keptSeat ?? taken.length, 1);
  const suggested = mine || Object.keys(WORDS.faces).find((face) => !taken.includes(face));
  redraw(byId("faces"), [taken, suggested], () =>
    Object.entries(WORDS.faces).map(([face, name], at) => {
      const attributes = { class: "pick", "aria-label": name, disabled: taken.includes(face) };
      const picked = () => {
        playSound("pop");
        pick(face);
      };
      return button(face, picked, attributes, framed(personFace(face), at),
        face === suggested && sign("point"));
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
  const missing = castOf(view).players.flatMap((player, seat) =>
    reserved[seat] || player?.away || players[seat]?.busy ? seat : []);
  redraw(byId("line-up"), [players, reserved, me, missing], () => [
    ...players.map((_, seat) => {
      const name = el("bdi", {}, nameAt(seat, view));
      const parts = [faceOf(seat, view), name, missing.includes(seat) && sign("sleep")];
      const attributes = { class: "pick", "data-you": seat === me };
      if (seat === me) return button("me", pickAgain, attributes, ...parts);
      return el("div", attributes, ...parts);
    }),
    me === null && onlooker(),
  ]);
  const able = can.includes(players.every((player) => player && !player.busy) ? "start" : "fill");
  const mayStart = able && !(patient && reserved.some(Boolean));
  byId("start").hidden = !mayStart;
  byId("waiting").hidden = mayStart;
  byId("invite").hidden = me === null;
  if (me === null) return WATCHING;
  if (mayStart) {
    return gettext("Hello, %(name)s! Tap the big button to play.", { name: nameAt(me, view) });
  }
  if (missing.length > 0) return waitingFor(missing, view);
  return gettext("Wait a moment. The game will start soon.");
}

/**
 * Easy bots take the seats that no invited device has, and those of people in another game, who
 * are let back at once so that they can come late.
 * @param {View} view
 * @param {Command} command
 */
export async function start(view, command) {
  const busy = view.players.flatMap((player, seat) => (player?.busy ? seat : []));
  for (const seat of busy) {
    if (!(await command("remove", { seat }))) return;
    await command("readmit", { person: view.removed.length });
  }
  const full = busy.length === 0 && view.players.every(Boolean);
  if (full || (await command("fill", { level: "easy" }))) await command("start");
}
