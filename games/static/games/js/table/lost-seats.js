/** What a table says about a seat that someone asks to have back. The children's table shares it. */

import { showBanners } from "../layers/banners.js";
import { gettext } from "../lib/messages.js";
import { recall, remember } from "../lib/tab-memory.js";
import { aboutAddedPlayers } from "./sharing.js";

/** @import { Message } from "../layers/banner.js" */
/** @import { Command, View } from "./types.js" */

/**
 * @param {View} view
 * @param {Command} command
 * @param {() => void} redraw Called when one has been dismissed.
 * @returns {Message[]}
 */
export function lostSeatMessages(view, command, redraw) {
  const about = view.seat_requests.map((request) =>
    request.given ? given(view, request, redraw) : question(view, request, command));
  return [...about, offer(view)].flatMap((message) => message ?? []);
}

/** @type {(view: View, request: View["seat_requests"][0], command: Command) => Message | undefined} */
function question(view, { id, seat, name: asker, may_agree }, command) {
  const { can, players, seat: me } = view;
  if (me === null || !can.includes("refuse-seat")) return;
  const names = { asker, name: players[seat]?.name ?? "" };
  const no = { label: gettext("No"), act: () => command("refuse-seat", { request: id }) };
  if (!may_agree) {
    const text = me === seat
      ? gettext("Someone on another device is asking for your seat.")
      : gettext("One more player must agree before %(name)s has their seat back.", names);
    return { id: `seat-request-${id}`, text, kind: "status", actions: [{ ...no, label: gettext("Refuse") }] };
  }
  const yes = { label: gettext("Give it back"), primary: true, act: () => command("give-seat", { request: id }) };
  const claim = asker === names.name
    ? gettext("Someone on a new device says that they are %(name)s. Ask them first: whoever it is will see those cards.", names)
    : gettext("%(asker)s, on a new device, says that they are %(name)s. Ask them first: whoever it is will see those cards.", names);
  const text = [claim, aboutAddedPlayers(view, seat)].join(" ").trim();
  return { id: `seat-request-${id}`, text, kind: "question", actions: [no, yes] };
}

/** @type {(view: View, request: View["seat_requests"][0], redraw: () => void) => Message | undefined} */
function given(view, { id, seat }, redraw) {
  const key = `fish-seat-given-${view.id}-${id}`;
  if (seat === view.seat || recall(key, false)) return;
  const text = gettext("The table agreed to move a seat to a new device. %(name)s plays it there.",
    { name: view.players[seat]?.name ?? "" });
  const act = () => {
    remember(key, true);
    redraw();
  };
  return { id: key, text, kind: "news", actions: [{ label: gettext("Got it"), act }], brief: true };
}

/** @type {(view: View) => Message | undefined} */
function offer({ id, can, players, present }) {
  const isLost = players.some((player, seat) =>
    player?.kind === "guest" && !player.resigned && !present.includes(seat));
  if (!can.includes("ask-for-seat") || !isLost) return;
  const actions = [{ label: gettext("Get my seat back"), url: `/tables/${id}/seat/`, primary: true }];
  return { id: "lost-seat", text: gettext("Were you playing here on another device?"), kind: "status", actions };
}

/** @type {(view: View, command: Command) => void} */
export function showLostSeats(view, command) {
  showBanners("lost-seats", lostSeatMessages(view, command, () => showLostSeats(view, command)));
}
