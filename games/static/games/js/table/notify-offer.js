/** In a game by days, offers notifications while the player waits, until they are on or turned down. */

import { turn, worthOffering } from "../device/push.js";
import { showBanners } from "../layers/banners.js";
import { gettext } from "../lib/messages.js";
import { byDays, isMyTurn } from "./view.js";

/** @import { View } from "./types.js" */
/** @import { Action } from "../layers/banner.js" */

const ANSWERED = "fish-notifications-offered";

let answered = false;
try {
  answered = Boolean(localStorage.getItem(ANSWERED));
} catch {
  // With storage blocked, each page offers them.
}

/** @type {(id: string, text: string, actions: Action[]) => void} */
const show = (id, text, actions) => showBanners("notify", [{ id, text, actions, kind: "news", brief: true }]);
const hide = () => showBanners("notify", []);

function answer() {
  answered = true;
  hide();
}

function stopOffering() {
  answer();
  try {
    localStorage.setItem(ANSWERED, "yes");
  } catch {
    // As above.
  }
}

/** A yes is not stored, so that the offer comes back once a log-out has turned them off. */
async function accept() {
  answer();
  const trouble = await turn(true);
  if (!trouble) return;
  stopOffering();
  show("notify-trouble", trouble, [{ label: gettext("OK"), act: hide }]);
}

/** @param {View} view */
export async function offerNotifications(view) {
  if (!byDays(view) || !(await worthOffering) || answered) return;
  // The waiting room too: the game may begin, and a first turn run out, with the page closed.
  const open = view.status === "waiting" || view.status === "playing";
  if (!open || view.seat === null || isMyTurn(view)) return hide();
  show("notify-offer", gettext("Would you like to be told when it’s your turn?"), [
    { label: gettext("Notify me"), primary: true, act: accept },
    { label: gettext("No, thanks"), act: stopOffering },
  ]);
}
