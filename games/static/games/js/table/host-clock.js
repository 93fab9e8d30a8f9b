/** The host's choice of clock during a game, and word of it for everyone else. */

import { el, redraw } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/messages.js";
import { byId, warn } from "./page.js";
import { byDays } from "./view.js";

/** @import { Command, View } from "./types.js" */

const DAY = 86_400;
const NONE = 0;
const [LIVE, BY_DAYS] = [[NONE, 15, 30, 60, 120, 300], [DAY, 3 * DAY]];

/** @param {number} seconds */
function lengthOf(seconds) {
  if (seconds === NONE) return gettext("No clock");
  if (seconds >= DAY) return ngettext("%(count)s day", "%(count)s days", seconds / DAY);
  if (seconds % 60) return ngettext("%(count)s second", "%(count)s seconds", seconds);
  return ngettext("%(count)s minute", "%(count)s minutes", seconds / 60);
}

export class HostClock {
  #menu = /** @type {HTMLSelectElement} */ (byId("clock-choice"));
  /** @type {View | null} */
  #view = null;

  /** @param {Command} command */
  constructor(command) {
    this.#menu.addEventListener("change", () =>
      command("settings", { turn_seconds: Number(this.#menu.value) || null }));
  }

  /** @param {View} view */
  update(view) {
    const before = this.#view;
    this.#view = view;
    const [playing, now] = [view.status === "playing", view.turn_seconds ?? NONE];
    byId("host-clock").hidden = !playing || !view.can.includes("settings");
    const offered = [...new Set([...(byDays(view) ? BY_DAYS : LIVE), now])].sort((a, b) => a - b);
    redraw(this.#menu, offered, () => offered.map((value) => el("option", { value }, lengthOf(value))));
    this.#menu.value = String(now);
    const changed = before?.status === "playing" && before.settings.turn_seconds !== view.settings.turn_seconds;
    if (!changed || view.seat === view.host) return;
    if (now === NONE) warn(gettext("The host has switched the clock off."));
    else warn(gettext("The host has changed the time for each turn to %(time)s.", { time: lengthOf(now) }));
  }
}
