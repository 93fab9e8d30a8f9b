/** The time left in a turn. The server keeps the real clock; this only shows it. */

import { redraw } from "../lib/dom.js";
import { icon } from "../board/icons.js";
import { roughly } from "../lib/durations.js";
import { ngettext } from "../lib/messages.js";
import { announce } from "./page.js";
import { playSound } from "./sound.js";
import { byDays, isMyTurn } from "./view.js";

/** @import { View } from "./types.js" */

const HURRY_SECONDS = 10;

export class Clock {
  /** @type {View | null} */
  #view = null;
  /** How far the server's clock is ahead of this device's. */
  #skew = 0;
  #warnedOf = 0;

  constructor() {
    setInterval(() => this.#draw(), 250);
  }

  /** @param {View} view */
  update(view) {
    if (view.now !== this.#view?.now) this.#skew = view.now - Date.now();
    this.#view = view;
    this.#draw();
  }

  #draw() {
    if (!this.#view) return;
    // A live game's clock rests while no player is at the table.
    const runs = this.#view.present.length > 0 || byDays(this.#view);
    const deadline = runs ? this.#view.deadline : null;
    const running = deadline && Math.max(0, Math.ceil((deadline - this.#skew - Date.now()) / 1000));
    const seconds = running ?? this.#view.paused?.seconds_left ?? null;
    const hurry = running !== null && seconds !== null && seconds <= HURRY_SECONDS;
    const time = seconds === null ? "" : roughly(seconds) || minutesAndSeconds(seconds);
    for (const face of document.querySelectorAll(".clock")) {
      face.toggleAttribute("hidden", seconds === null);
      face.classList.toggle("is-urgent", hurry);
      redraw(face, time, () => [icon("clock"), time]);
    }
    if (deadline && hurry && isMyTurn(this.#view) && this.#warnedOf !== deadline) {
      this.#warnedOf = deadline;
      announce(
        ngettext("You have %(count)s second left.", "You have %(count)s seconds left.", seconds),
      );
      playSound("hurry");
    }
  }
}

/** @param {number} seconds */
const minutesAndSeconds = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
