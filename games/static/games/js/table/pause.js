/** The buttons that pause a game and resume it. They follow the newest view, ahead of the board. */

import { gettext } from "../lib/messages.js";
import { announce, byId, warn } from "./page.js";
import { showPauseRequest, whyPaused } from "./pause-words.js";
import { playSound } from "./sound.js";

/** @import { Command, View } from "./types.js" */

export class Pause {
  #command;
  #pause = /** @type {HTMLButtonElement} */ (byId("pause-button"));
  #resume = byId("resume-button");
  /** @type {View | null} */
  #view = null;

  /** @param {Command} command */
  constructor(command) {
    this.#command = command;
    this.#pause.addEventListener("click", () => command("pause"));
    this.#resume.addEventListener("click", () => command("resume"));
  }

  /** @param {View} view */
  update(view) {
    const { can, paused, seat } = view;
    const hadFocus = document.activeElement === this.#pause;
    const asked = view.pause_request?.by.some((each) => each === seat) ?? false;
    // It keeps its place, and never becomes "Resume", which a second tap would press.
    this.#pause.hidden = !can.includes("pause") && !can.includes("resume");
    this.#pause.disabled = paused !== null || asked;
    this.#resume.hidden = !paused || !can.includes("resume");
    byId("play").classList.toggle("is-paused", paused !== null);
    if (hadFocus && paused) byId("prompt").focus({ preventScroll: true });
    showPauseRequest(view, this.#command);
    if (this.#view && !view.result) this.#tell(this.#view, view);
    this.#view = view;
  }

  /**
   * @param {View} before
   * @param {View} view
   */
  #tell(before, view) {
    if (view.paused && !before.paused) {
      playSound("pop");
      announce(whyPaused(view));
    } else if (before.paused && !view.paused) {
      announce(gettext("The game goes on."));
    } else if (before.pause_request?.by.some((each) => each === view.seat) && !view.pause_request && !view.paused) {
      warn(gettext("There will be no pause. The game goes on."));
    }
  }
}
