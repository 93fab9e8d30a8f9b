/** The sheet for grown-ups, behind a sum that a small child cannot do. Every way out is in it. */

import { confirmed } from "../lib/confirm.js";
import { gettext } from "../lib/messages.js";
import { offerAbsentSeats } from "../table/absent.js";
import { setUpInvitation } from "../table/invitation.js";
import { byId, dialogById, warn } from "../table/page.js";
import { aboutResigning, sharers } from "../table/sharing.js";
import { offerLostSeats } from "./lost-seats.js";
import { hasRoomForAnother } from "./room.js";

/** @import { Command, View } from "../table/types.js" */

/** A child who opened the gate by chance gets the game back without doing anything. */
const GATE_OPEN_MS = 20_000;

/** @param {string} id */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

export class GrownUps {
  #gate = dialogById("gate");
  #sheet = dialogById("grown-ups");
  #command;
  #product = 0;
  #timer = 0;
  /** @type {View | null} */
  #view = null;
  #leaving = new AbortController();

  /** @param {Command} command */
  constructor(command) {
    this.#command = command;
    setUpInvitation();
    for (const opener of document.querySelectorAll("[data-gate]")) {
      opener.addEventListener("click", () => this.#ask());
    }
    for (const dialog of [this.#gate, this.#sheet]) {
      dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
    }
    byId("gate-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#gate.close();
      if (Number(inputById("gate-answer").value) === this.#product) this.#sheet.showModal();
      else warn(gettext("That was not the answer."));
    });
    byId("paces").addEventListener("change", ({ target }) => {
      command("pace", { pace: /** @type {HTMLInputElement} */ (target).value });
    });
    byId("seat-counts").addEventListener("change", ({ target }) => {
      command("settings", { seats: Number(/** @type {HTMLInputElement} */ (target).value) });
    });
    byId("leave-button").addEventListener("click", () => this.#leave());
  }

  /** @param {View} view */
  update(view) {
    const { can, status } = view;
    if (status !== this.#view?.status || view.seat !== this.#view.seat) this.#leaving.abort();
    this.#view = view;
    const link = new URL(`/tables/${view.id}/`, location.href).href;
    inputById("invitation-link").value = link;
    this.#sheet.querySelector("[name=back]")?.setAttribute("value", location.pathname);
    const code = /** @type {HTMLImageElement} */ (byId("invitation-code"));
    if (code.src !== `${link}qr.svg`) code.src = `${link}qr.svg`;
    const hasRoom = status === "waiting" || (status === "playing" && view.settings.late_arrivals);
    byId("invitation").hidden = !hasRoom || view.origin !== "person";
    this.#offer("paces", can.includes("pace"), view.pace);
    this.#offer("seat-counts", can.includes("settings") && status === "waiting", `${view.seats}`);
    byId("leave-button").hidden = !can.includes("leave");
    byId("leave-button").textContent = status === "playing" ? gettext("Resign") : gettext("Leave");
    byId("own-seat").hidden = !hasRoomForAnother(view) || Boolean(view.players[view.seat ?? -1]?.own_device);
    offerAbsentSeats(view, this.#command);
    offerLostSeats(view, this.#command);
  }

  /**
   * @param {string} id
   * @param {boolean} offered
   * @param {string} value
   */
  #offer(id, offered, value) {
    byId(id).hidden = !offered;
    for (const input of byId(id).querySelectorAll("input")) input.checked = input.value === value;
  }

  #ask() {
    const [one, other] = [0, 0].map(() => 6 + Math.floor(Math.random() * 4));
    this.#product = one * other;
    byId("gate-sum").textContent = `${one} × ${other} =`;
    inputById("gate-answer").value = "";
    this.#gate.showModal();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#gate.close(), GATE_OPEN_MS);
  }

  async #leave() {
    this.#sheet.close();
    this.#leaving = new AbortController();
    const playing = this.#view?.status === "playing" ? this.#view : null;
    const sure = !playing || await confirmed({
      title: aboutResigning(playing),
      text: gettext("It counts as a loss."),
      yes: gettext("Yes, resign"),
      no: gettext("Keep playing"),
      signal: this.#leaving.signal,
    });
    const othersPlayOn = playing && sharers(playing).length > 1;
    if (sure && (await this.#command("leave")) && !othersPlayOn) byId("home-link").click();
  }
}
