/** The parts of the page that few tables need. Each is fetched once a view calls for it. */

import { inTime } from "../lib/requests.js";
import { byId, warnOfMissingPart } from "./page.js";
import { byDays } from "./view.js";

/** @import { Command, View } from "./types.js" */

/**
 * @typedef {object} Extra
 * @property {(view: View) => boolean} needed
 * @property {() => Promise<(view: View, command: Command) => unknown>} load Gives what hears each view.
 */

let settingsOpened = false;

/** @type {Extra[]} */
const EXTRAS = [
  {
    needed: ({ can }) => can.includes("take-over"),
    load: async () => (await inTime(import("./late.js"))).offerSeats,
  },
  {
    needed: ({ can, seat_requests: requests }) => requests.length > 0 || can.includes("ask-for-seat"),
    load: async () => (await inTime(import("./lost-seats.js"))).showLostSeats,
  },
  {
    // It brings device/push.js, which draws the switch in the settings and renews a subscription.
    needed: (view) => byDays(view) || settingsOpened || window.Notification?.permission === "granted",
    load: async () => (await inTime(import("./notify-offer.js"))).offerNotifications,
  },
];

export class Extras {
  #view;
  #command;
  /** @type {Map<Extra, ((view: View, command: Command) => unknown) | null>} Null until it has come. */
  #wanted = new Map();

  /**
   * @param {View} view
   * @param {Command} command
   */
  constructor(view, command) {
    this.#view = view;
    this.#command = command;
    byId("settings-sheet").addEventListener("focusin", () => {
      settingsOpened = true;
      this.update(this.#view);
    }, { once: true });
  }

  /** @param {View} view */
  update(view) {
    this.#view = view;
    for (const extra of EXTRAS) {
      if (!this.#wanted.has(extra) && extra.needed(view)) this.#fetch(extra);
      this.#wanted.get(extra)?.(view, this.#command);
    }
  }

  /** @param {Extra} extra A browser remembers an import that failed, so only a reload tries again. */
  async #fetch(extra) {
    this.#wanted.set(extra, null);
    const hear = await extra.load().catch(warnOfMissingPart);
    if (!hear) return;
    this.#wanted.set(extra, hear);
    hear(this.#view, this.#command);
  }
}
