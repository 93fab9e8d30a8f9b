/** Before the deal: picking a face, and the button that starts the game. */

import { icon } from "../board/icons.js";
import { personFace } from "../cards.js";
import { decoration, el, redraw } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { button, byId } from "../table/page.js";
import { accountOf } from "../table/sharing.js";
import { playSound } from "../table/sound.js";
import { castOf } from "../table/view.js";
import { WATCHING, waitingFor } from "./lines.js";
import { WORDS, faceOf, framed, nameAt, onlooker, sign } from "./pictures.js";

/** @import { Command, View } from "../table/types.js" */

const MOST_SEATS = Math.max(...[...byId("seat-counts").querySelectorAll("input")].map((each) => Number(each.value)));

/** @param {View} view */
export function needsFace({ seat, players, can }) {
  if (seat !== null) return !players[seat]?.face && can.includes("face");
  return can.includes("join") || can.includes("take-over");
}

/**
 * A host makes room, if every seat has a person.
 * @param {View} view
 */
export function hasRoomForAnother({ can, players, seats, status }) {
  const mayGrow = status === "waiting" && can.includes("settings") && seats < MOST_SEATS;
  return can.includes("add-player") || (mayGrow && players.every((player) => !player?.level));
}

/**
 * @param {View} view
 * @param {Command} command
 * @param {{face: string, own_device: boolean}} player
 */
export async function addPlayer({ can, seats }, command, player) {
  const room = can.includes("add-player") || (await command("settings", { seats: seats + 1 }));
  return room && command("add-player", player);
}

/**
 * @param {View} view
 * @param {(face: string) => void} pick
 * @param {(() => void) | null} cancel Given when the face is for one more player.
 * @returns {string} What to say.
 */
export function drawFaces({ players, reserved, seat, reserved_seat: keptSeat }, pick, cancel) {
  /** @type {string[]} */
  const taken = players.map((player, at) => (player ?? reserved[at])?.face ?? "");
  const [mine] = cancel ? [] : taken.splice(seat ?? keptSeat ?? taken.length, 1);
  const suggested = mine || Object.keys(WORDS.faces).find((face) => !taken.includes(face));
  redraw(byId("faces"), [taken, suggested, Boolean(cancel)], () => [
    ...Object.entries(WORDS.faces).map(([face, name], at) => {
      const attributes = { class: "pick", "aria-label": name, disabled: taken.includes(face) };
      const picked = () => {
        playSound("pop");
        pick(face);
      };
      return button(face, picked, attributes, framed(personFace(face), at),
        face === suggested && sign("point"));
    }),
    cancel && button("back", cancel, { class: "tool faces__back", "aria-label": gettext("Back") }, icon("back")),
  ]);
  return cancel ? gettext("Who else is playing? Tap a face.") : gettext("Who will you be? Tap a face.");
}

/**
 * @param {View} view
 * @param {boolean} patient Whether to go on waiting for someone whose seat is reserved.
 * @param {{pickAgain: () => void, add: () => void, remove: (seat: number) => void}} taps
 * @returns {string} What to say.
 */
export function drawLineUp(view, patient, { pickAgain, add, remove }) {
  const { players, reserved, seat: me, can } = view;
  const missing = castOf(view).players.flatMap((player, seat) =>
    reserved[seat] || player?.away || players[seat]?.busy ? seat : []);
  redraw(byId("line-up"), [players, reserved, me, missing, hasRoomForAnother(view)], () => [
    ...players.map((_, seat) => {
      const name = el("bdi", {}, nameAt(seat, view));
      const parts = [faceOf(seat, view), name, missing.includes(seat) && sign("sleep")];
      const attributes = { class: "pick", "data-you": view.device_seats.includes(seat) };
      if (seat === me) return button("me", pickAgain, attributes, ...parts);
      const ours = me !== null && players[seat]?.added_by === accountOf(me, view);
      const label = gettext("Remove %(name)s", { name: nameAt(seat, view) });
      return el("div", attributes, ...parts,
        ours && button(`remove-${seat}`, () => remove(seat), { class: "pick__remove", "aria-label": label },
          icon("cross")));
    }),
    hasRoomForAnother(view) &&
      button("add", add, { class: "pick pick--add", "aria-label": gettext("Add a player on this device") },
        decoration(el("span", { class: "face" }, icon("plus")))),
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
