/** In a game by days, offers notifications while the player waits, until they have answered once. */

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
  try {
    localStorage.setItem(ANSWERED, "yes");
  } catch {
    // As above.
  }
}

async function accept() {
  answer();
  const trouble = await turn(true);
  if (trouble) show("notify-trouble", trouble, [{ label: gettext("OK"), act: hide }]);
}

/** @param {View} view */
export async function offerNotifications(view) {
  if (!byDays(view) || !(await worthOffering) || answered) return;
  if (view.status !== "playing" || view.seat === null || isMyTurn(view)) return hide();
  show("notify-offer", gettext("Would you like to be told when it’s your turn?"), [
    { label: gettext("Notify me"), primary: true, act: accept },
    { label: gettext("No, thanks"), act: answer },
  ]);
}
