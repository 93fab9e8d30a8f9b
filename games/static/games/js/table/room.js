/** The waiting room: who sits where, and the host's arranging. */

import { el, redraw, spoken } from "../board/dom.js";
import { icon } from "../board/icons.js";
import { avatar, playerNote } from "../board/seat.js";
import { capitalised, counted, teamName, who } from "../board/sentences.js";
import { announce, button, byId, pageData, warn } from "./page.js";
import { playSound } from "./sound.js";
import { castOf, isSomeone } from "./view.js";

/** @import { Command, View } from "./types.js" */

const SMALL = { class: "button button--small button--on-felt" };
const levelInputs = () => [...byId("bot-levels").querySelectorAll("input")];
const chosenLevel = () => levelInputs().find((input) => input.checked)?.value;

export class Room {
  #view;
  #command;
  /** The seat that the host has picked up, to put it down somewhere else. */
  #moving = /** @type {number | null} */ (null);

  /**
   * @param {View} view
   * @param {Command} command
   */
  constructor(view, command) {
    this.#view = view;
    this.#command = command;
    byId("fill-button").addEventListener("click", async () => {
      if (await command("fill", { level: chosenLevel() })) byId("start-button").focus();
    });
    byId("start-button").addEventListener("click", () => command("start"));
    byId("leave-button").addEventListener("click", async () => {
      if (await command("leave")) location.assign(pageData("lobbyUrl"));
    });
  }

  /** @param {View} view */
  update(view) {
    this.#announceChanges(this.#view, view);
    this.#view = view;
    const { can, seat, players, status } = view;
    const free = players.filter((player) => !player).length;
    const hosting = can.includes("fill");
    if (!hosting || !players[this.#moving ?? -1]) this.#moving = null;
    byId("room-open").hidden = status !== "waiting";
    byId("room-closed").hidden = status === "waiting";
    byId("join").hidden = seat !== null || !can.includes("join");
    byId("bots").hidden = !hosting || free === 0;
    byId("start-button").hidden = !hosting;
    byId("start-button").setAttribute("aria-disabled", String(!can.includes("start")));
    byId("start-button").classList.toggle("button--primary", can.includes("start"));
    byId("start-button").classList.toggle("button--on-felt", !can.includes("start"));
    byId("invite-button").hidden = seat === null || free === 0;
    byId("leave-button").hidden = !can.includes("leave");
    const words = waitingFor(view, free);
    redraw(byId("room-status"), words, () => [words]);
    const cast = castOf(view);
    const inSeats = byId("seats").contains(document.activeElement);
    redraw(byId("seats"), [cast.players, seat, view.host, can, this.#moving], () =>
      players.map((_, number) => this.#seat(number)),
    );
    if (inSeats && document.activeElement === document.body) byId("seats").focus();
  }

  /** @param {number} seat */
  #seat(seat) {
    const view = this.#view;
    const cast = castOf(view);
    const player = cast.players[seat];
    const { rules } = view;
    const notes = [seat === view.seat && "you", seat === view.host && "host", playerNote(player)];
    return el(
      "li",
      { class: `room-seat${player ? "" : " is-free"}${seat === this.#moving ? " is-moving" : ""}` },
      avatar(seat, cast),
      el(
        "p",
        { class: "room-seat__who" },
        el("bdi", {}, player?.name ?? "Free"),
        el("small", {}, notes.filter(Boolean).join(" · ")),
        rules.teams && spoken(teamName(rules.sides[seat])),
      ),
      el("div", { class: "room-seat__controls" }, ...this.#controls(seat)),
    );
  }

  /** @param {number} seat */
  #controls(seat) {
    const { players, can, seat: mine } = this.#view;
    const player = players[seat];
    const name = who(seat, { ...this.#view, you: null });
    const hosting = can.includes("swap");
    /** @type {(key: string, act: () => unknown, label: string, face: string | Node) => Element} */
    const control = (key, act, label, face) =>
      button(`${key}-${seat}`, act, { ...SMALL, "aria-label": label, title: label }, face);

    const moving = this.#moving;
    if (moving === seat) {
      return [control("move", () => this.#pickUp(null), "Cancel the move", "Cancel")];
    }
    if (moving !== null) {
      const face = player ? "Swap" : "Move here";
      const swap = () => {
        this.#pickUp(null);
        this.#command("swap", { seat: moving, other: seat });
      };
      return [control("move", swap, player ? `Swap with ${name}` : `Move here: ${name}`, face)];
    }
    if (!player) {
      const sit = () => this.#command("join", { seat });
      const addBot = () => this.#command("add-bot", { seat, level: chosenLevel() });
      if (hosting) return [control("add", addBot, `Add a bot: ${name}`, "Add a bot")];
      return [mine !== null && control("sit", sit, `Sit here: ${name}`, "Sit here")];
    }
    if (!hosting) return [];
    const remove = () => this.#command("remove", { seat });
    return [
      player.level ? this.#levelMenu(seat, name, player.level) : null,
      control("move", () => this.#pickUp(seat), `Move ${name}`, "Move"),
      seat !== mine && control("remove", remove, `Remove ${name}`, icon("cross")),
    ];
  }

  /**
   * @param {number} seat
   * @param {string} name
   * @param {string} level
   */
  #levelMenu(seat, name, level) {
    const options = levelInputs().map(({ value }) =>
      el("option", { value, selected: value === level }, capitalised(value)),
    );
    const attributes = { "aria-label": `${name}’s level`, "data-key": `add-${seat}` };
    const menu = el("select", attributes, ...options);
    menu.addEventListener("change", () => this.#command("add-bot", { seat, level: menu.value }));
    return menu;
  }

  /** @param {number | null} seat */
  #pickUp(seat) {
    this.#moving = seat;
    this.update(this.#view);
  }

  /**
   * @param {View} before
   * @param {View} view
   */
  #announceChanges(before, view) {
    const [was, now] = [before, view].map(({ players }) =>
      players.filter(isSomeone).map((player) => player?.name),
    );
    for (const name of now.filter((each) => !was.includes(each))) {
      announce(`${name} sat down.`);
      playSound("pop");
    }
    for (const name of was.filter((each) => !now.includes(each))) announce(`${name} left.`);
    if (before.seat !== null && view.seat === null) warn("You no longer have a seat here.");
  }
}

/**
 * @param {View} view
 * @param {number} free
 */
function waitingFor(view, free) {
  if (free > 0) return `Waiting for ${counted(free, "more player")}`;
  if (view.can.includes("start")) return "Everyone is here. Ready when you are!";
  const start = `Waiting for ${who(view.host ?? 0, castOf(view))} to start`;
  return view.seat === null ? `The table is full, but you can watch. ${start}` : start;
}
