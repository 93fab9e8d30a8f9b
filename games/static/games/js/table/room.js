/** The waiting room: who sits where, and the host's arranging. */

import { el, redraw, spoken } from "../lib/dom.js";
import { icon } from "../board/icons.js";
import { avatar, playerNote } from "../board/seat.js";
import { teamName, who } from "../board/sentences.js";
import { confirmed } from "../lib/confirm.js";
import { gettext } from "../lib/messages.js";
import { AddPlayer } from "./add-player.js";
import { Countdown } from "./countdown.js";
import { setUpInvitation } from "./invitation.js";
import { announce, button, byId, pageData, warn } from "./page.js";
import * as words from "./room-words.js";
import { SettingsSheet } from "./settings.js";
import { accountOf } from "./sharing.js";
import { playSound } from "./sound.js";
import { byDays, castOf, isSomeone } from "./view.js";

/** @import { Question } from "../lib/confirm.js" */
/** @import { Command, View } from "./types.js" */

const SMALL = { class: "button button--small button--on-felt" };
const RELOADED = "reloaded-for-rules";
const nameField = () =>
  /** @type {HTMLInputElement | null} */ (document.getElementById("guest-name"));
const levelInputs = () => [...byId("bot-levels").querySelectorAll("input")];
const chosenLevel = () => levelInputs().find((input) => input.checked)?.value;
/** @type {(one: unknown, other: unknown) => boolean} */
const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);

/**
 * A name that wraps only between its words. The style sheet shrinks it to fit the longest.
 * @param {string} name
 */
function unbroken(name) {
  const parts = name.match(/[^\s_.-]*[\s_.-]*/g)?.filter(Boolean) ?? [];
  const element = el("bdi", {}, ...parts.flatMap((part) => [el("wbr", {}), part]).slice(1));
  element.style.setProperty("--letters", String(Math.max(...parts.map((part) => part.length))));
  return element;
}

export class Room {
  #view;
  #command;
  #addPlayer;
  #settings = new SettingsSheet();
  #countdown = new Countdown(byId("appear-by"));
  #asking = new AbortController();
  /** The seat that the host has picked up, to put it down somewhere else. */
  #moving = /** @type {number | null} */ (null);

  /**
   * @param {View} view
   * @param {Command} command
   */
  constructor(view, command) {
    this.#view = view;
    this.#command = command;
    this.#addPlayer = new AddPlayer(command);
    setUpInvitation();
    byId("fill-button").addEventListener("click", async () => {
      const awaited = words.awaitedNames(this.#view);
      const question = awaited.length > 0 && words.aboutNotWaiting(awaited);
      if (await this.#ask(question, "fill", { level: chosenLevel() })) byId("start-button").focus();
    });
    byId("start-button").addEventListener("click", () => {
      const away = words.awaySeats(this.#view);
      const warned = away.length > 0 && this.#view.can.includes("start");
      this.#ask(warned && words.aboutStarting(this.#view), "start", { away });
    });
    byId("shuffle-button").addEventListener("click", () => command("shuffle"));
    byId("balance-button").addEventListener("click", async () => {
      if (await command("balance")) warn(gettext("The teams are as even as their ratings allow."));
    });
    byId("leave-button").addEventListener("click", async () => {
      const question = this.#view.origin === "queue"
        ? words.aboutCallingOff(this.#view)
        : this.#view.can.includes("fill") && !this.#view.players[this.#view.seat ?? -1]?.own_device && words.aboutLeaving(this.#view);
      if (await this.#ask(question, "leave")) location.assign(pageData("lobbyUrl"));
    });
    if (history.state?.[RELOADED]) this.#carryOn(history.state[RELOADED]);
  }

  /** @param {{name: string, typing: boolean}} before The page that new rules have replaced. */
  #carryOn({ name, typing }) {
    history.replaceState(null, "");
    warn(gettext("The table’s settings have changed."));
    const field = nameField();
    if (!field) return;
    field.value ||= name;
    if (typing) field.focus();
  }

  /**
   * The rules are drawn by the server, so new ones need a new page.
   * @param {View} view
   */
  reloadsFor(view) {
    const [was, now] = [this.#view, view].map(({ settings: s }) => [s.variant, s.seats, s.options]);
    if (!differ(was, now)) return false;
    const field = nameField();
    const typed = { name: field?.value ?? "", typing: document.activeElement === field };
    history.replaceState({ [RELOADED]: typed }, "");
    location.reload();
    return true;
  }

  /** Withdraws whatever anyone was being asked. */
  closeSheets() {
    this.#addPlayer.close();
    this.#closeHostsSheets();
  }

  #closeHostsSheets() {
    this.#asking.abort();
    this.#settings.close();
  }

  /** @param {View} view */
  update(view) {
    this.#announceChanges(this.#view, view);
    this.#view = view;
    const { can, seat, players, status } = view;
    const free = players.filter((player) => !player).length;
    const hosting = can.includes("fill");
    if (!hosting) this.#closeHostsSheets();
    this.#addPlayer.update(view);
    if (!hosting || !players[this.#moving ?? -1]) this.#moving = null;
    byId("room-open").hidden = status !== "waiting";
    byId("room-closed").hidden = status === "waiting";
    const mayJoin = seat === null && can.includes("join");
    const needsAccount = view.rated && view.reserved_seat === null && !pageData("hasAccount");
    byId("join").hidden = !mayJoin || needsAccount;
    byId("join-rated").hidden = !(mayJoin ? needsAccount : view.no_seat?.code === "needs_account");
    byId("join-seq").setAttribute("value", String(view.seq));
    byId("bots").hidden = !hosting || free === 0;
    byId("arrange-button").hidden = !can.includes("settings");
    const hasCompany = players.length > 2 && players.length - free > 1;
    byId("shuffle-button").hidden = !can.includes("shuffle") || !hasCompany;
    byId("balance-button").hidden = !can.includes("balance") || !hasCompany;
    byId("start-button").hidden = !hosting;
    const ready = can.includes("start") && words.awaySeats(view).length === 0;
    byId("start-button").setAttribute("aria-disabled", String(!can.includes("start")));
    byId("start-button").classList.toggle("button--primary", ready);
    byId("start-button").classList.toggle("button--on-felt", !ready);
    byId("invite-button").hidden = seat === null || free === words.awaitedNames(view).length;
    byId("leave-button").hidden = !can.includes("leave");
    byId("leave-button").textContent = seat === null ? gettext("No, thanks") : gettext("Leave");
    byId("starts-itself").hidden = !view.starts_itself || byDays(view);
    byId("waits-for-days").hidden = !byDays(view) || seat === null || free === 0;
    this.#countdown.update(view);
    const waitingFor = words.waitingFor(view);
    redraw(byId("room-status"), waitingFor, () => [waitingFor]);
    const { reserved, ratings, host } = view;
    const shown = [castOf(view).players, view.players, reserved, ratings, seat, host, can, this.#moving];
    const inSeats = byId("seats").contains(document.activeElement);
    redraw(byId("seats"), shown, () => players.map((_, number) => this.#seat(number)));
    if (inSeats && document.activeElement === document.body) byId("seats").focus();
    redraw(byId("removed"), view.removed, () =>
      view.removed.map(({ name }, person) =>
        button(`readmit-${person}`, () => this.#command("readmit", { person }), SMALL,
          gettext("Let %(name)s back", { name })),
      ),
    );
  }

  /**
   * Sends a command, after a yes to the question if there is one. It is about the table as it was
   * when the question was asked.
   * @param {Question | false} question
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   */
  async #ask(question, type, fields = {}) {
    const { seq } = this.#view;
    if (this.#asking.signal.aborted) this.#asking = new AbortController();
    if (question && !(await confirmed({ ...question, signal: this.#asking.signal }))) return false;
    return this.#command(type, { ...fields, seq });
  }

  /** @param {number} seat */
  #seat(seat) {
    const view = this.#view;
    const cast = castOf(view);
    const [player, kept] = [cast.players[seat], view.reserved[seat]];
    const { rules } = view;
    const notes = [
      (seat === view.seat || seat === view.reserved_seat) && gettext("you"),
      seat === view.host && gettext("host"),
      kept ? gettext("reserved") : words.companyOf(seat, view) || playerNote(player),
      view.players[seat]?.busy && gettext("in another game"),
      words.rating(view.ratings[seat]),
    ];
    return el(
      "li",
      { class: `room-seat${player ? "" : " is-free"}${seat === this.#moving ? " is-moving" : ""}` },
      avatar(seat, cast),
      el(
        "p",
        { class: "room-seat__who" },
        unbroken((player ?? kept)?.name ?? gettext("Free")),
        el("small", {}, notes.filter(Boolean).join(" · ")),
        rules.teams && spoken(teamName(rules.sides[seat])),
      ),
      el("div", { class: "room-seat__controls" }, ...this.#controls(seat)),
    );
  }

  /** @param {number} seat */
  #controls(seat) {
    const { players, reserved, can, seat: mine } = this.#view;
    const [player, kept] = [players[seat], reserved[seat]];
    const name = kept?.name ?? who(seat, { ...this.#view, you: null });
    const hosting = can.includes("swap");
    /** @type {(key: string, act: () => unknown, label: string, face: string | Node) => Element} */
    const control = (key, act, label, face) =>
      button(`${key}-${seat}`, act, { ...SMALL, "aria-label": label, title: label }, face);

    const moving = this.#moving;
    if (moving === seat) {
      const cancel = () => this.#pickUp(null);
      return [control("move", cancel, gettext("Cancel the move"), gettext("Cancel"))];
    }
    if (moving !== null) {
      const swap = () => {
        this.#pickUp(null);
        this.#command("swap", { seat: moving, other: seat });
      };
      return player || kept
        ? [control("move", swap, gettext("Swap with %(name)s", { name }), gettext("Swap"))]
        : [control("move", swap, gettext("Move here: %(name)s", { name }), gettext("Move here"))];
    }
    if (kept) {
      const free = () => this.#ask(words.aboutNotWaiting([name]), "remove", { seat });
      const label = gettext("Stop waiting for %(name)s", { name });
      return [hosting && control("free", free, label, gettext("Stop waiting"))];
    }
    if (!player) {
      const sit = () => this.#command("join", { seat });
      const add = () => this.#command("add-bot", { seat, level: chosenLevel() });
      if (hosting) {
        return [control("add", add, gettext("Add a bot: %(name)s", { name }), gettext("Add a bot"))];
      }
      const label = gettext("Sit here: %(name)s", { name });
      return [mine !== null && control("sit", sit, label, gettext("Sit here"))];
    }
    const added = players[seat]?.added_by !== null;
    const remove = () => this.#ask(!player.level && !added && words.aboutRemoving(name), "remove", { seat });
    const removal = control("remove", remove, gettext("Remove %(name)s", { name }), icon("cross"));
    const ours = mine !== null && accountOf(seat, this.#view) === accountOf(mine, this.#view);
    if (!hosting) return [ours && added && removal];
    const move = () => this.#pickUp(seat);
    return [
      player.level ? this.#levelMenu(seat, name, player.level) : null,
      control("move", move, gettext("Move %(name)s", { name }), gettext("Move")),
      (added || !ours) && removal,
    ];
  }

  /**
   * @param {number} seat
   * @param {string} name
   * @param {string} level
   */
  #levelMenu(seat, name, level) {
    const options = levelInputs().map(({ value, parentElement: label }) =>
      el("option", { value, selected: value === level }, label?.textContent ?? value),
    );
    const label = gettext("%(name)s’s level", { name });
    const menu = el("select", { "aria-label": label, "data-key": `add-${seat}` }, ...options);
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
    if (view.status !== "waiting") return;
    const [was, now] = [before, view].map(({ players }) =>
      players.filter(isSomeone).map((player) => player?.name ?? ""),
    );
    for (const name of now.filter((each) => !was.includes(each))) {
      announce(gettext("%(name)s sat down.", { name }));
      playSound("pop");
    }
    for (const name of was.filter((each) => !now.includes(each))) {
      announce(gettext("%(name)s left.", { name }));
    }
    // Whoever was picked up may have gone, and someone else have their seat.
    const moving = this.#moving ?? -1;
    if (before.players[moving]?.name !== view.players[moving]?.name) this.#moving = null;
    const [hosted, hosts] = [before, view].map(({ can }) => can.includes("fill"));
    if (before.seat !== null && view.seat === null) {
      warn(gettext("You no longer have a seat here."));
    } else if (hosts && !hosted) {
      warn(gettext("You are the host now."));
    } else if (differ({ ...before.settings, pace: 0 }, { ...view.settings, pace: 0 })) {
      warn(gettext("The table’s settings have changed."));
    }
  }
}
