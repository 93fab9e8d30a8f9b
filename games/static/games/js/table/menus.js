/** The bar above the table, and the sheets that it opens: talk and settings. */

import { el, redraw } from "../lib/dom.js";
import { icon } from "../board/icons.js";
import { confirmed } from "../lib/confirm.js";
import { DAY } from "../lib/durations.js";
import { gettext, ngettext } from "../lib/messages.js";
import { offerAbsentSeats } from "./absent.js";
import { button, byId, dialogById, savePreference } from "./page.js";
import { aboutResigning } from "./sharing.js";
import { byDays, isSomeone } from "./view.js";

/** @import { IconName } from "../board/icons.js" */
/** @import { Command, View } from "./types.js" */

export class Menus {
  #command;
  #paces = [...byId("paces").querySelectorAll("input")];
  #resignation = { title: "", text: "" };
  /** @type {number | null} */
  #seat = null;
  #resigning = new AbortController();

  /** @param {Command} command */
  constructor(command) {
    this.#command = command;
    for (const holder of document.querySelectorAll("[data-icon]")) {
      holder.prepend(icon(/** @type {IconName} */ (holder.getAttribute("data-icon"))));
    }
    for (const opener of document.querySelectorAll("[data-opens]")) {
      opener.addEventListener("click", () => {
        opener.closest("dialog")?.close();
        dialogById(opener.getAttribute("data-opens") ?? "").showModal();
      });
    }
    byId("resign-button").addEventListener("click", () => this.#resign());
    for (const input of this.#paces) {
      input.addEventListener("change", async () => {
        const set = await command("pace", { pace: input.value });
        if (set && input.value !== "instant") savePreference("bot_pace", input.value);
      });
    }
  }

  /** @param {View} view */
  update(view) {
    const { can, players, status } = view;
    const alone = players.filter(isSomeone).length === 1;
    const standing = view.seat === null && status !== "waiting" ? gettext("Watching") : "";
    byId("standing").textContent = standing || (view.rated ? gettext("Rated") : gettext("Friendly"));
    byId("talk-button").hidden = !can.includes("say") || players.filter(isSomeone).length === view.device_seats.length;
    const mayResign = can.includes("leave") && status === "playing";
    byId("resign-button").hidden = !mayResign;
    if (!mayResign || view.seat !== this.#seat) this.#resigning.abort();
    this.#seat = view.seat;
    this.#resignation = { title: aboutResigning(view), text: costOfResigning(view, alone) };
    byId("paces").hidden = !can.includes("pace") || !players.some((p) => p?.level || p?.stand_in);
    for (const input of this.#paces) {
      input.checked = input.value === view.pace;
      input.disabled = input.value === "instant" && !alone && !input.checked;
    }
    for (const list of document.querySelectorAll("[data-facts]")) {
      const facts = tableFacts(view);
      redraw(list, facts, () => facts.map((fact) => el("li", {}, fact)));
    }
    redraw(byId("phrases"), view.phrases, () =>
      Object.entries(view.phrases).map(([phrase, text]) => {
        const attributes = { "data-closes": true, "data-reaction": !/\p{L}/u.test(text) };
        return button(phrase, () => this.#command("say", { phrase }), attributes, text);
      }),
    );
    offerAbsentSeats(view, this.#command);
  }

  async #resign() {
    dialogById("settings-sheet").close();
    this.#resigning = new AbortController();
    const sure = await confirmed({
      ...this.#resignation,
      yes: gettext("Yes, resign"),
      no: gettext("Keep playing"),
      signal: this.#resigning.signal,
    });
    if (sure) this.#command("leave");
  }
}

/** @param {View} view */
function clockFact({ turn_seconds: seconds, turn_seconds_if_joined: ifJoined }) {
  if (seconds && seconds >= DAY) {
    return ngettext(
      "You have %(count)s day a move, whether or not this page is open.",
      "You have %(count)s days a move, whether or not this page is open.",
      seconds / DAY,
    );
  }
  if (seconds) {
    return ngettext("You have %(count)s second a move.", "You have %(count)s seconds a move.", seconds);
  }
  if (!ifJoined) return gettext("There is no clock.");
  return ngettext(
    "A move has %(count)s second once another person sits down. Alone with bots, there is no clock.",
    "A move has %(count)s seconds once another person sits down. Alone with bots, there is no clock.",
    ifJoined,
  );
}

/** @param {View} view */
function tableFacts(view) {
  const rated = view.pool === "bots"
    ? gettext("Rated, on the board for games against bots.")
    : gettext("Rated, on the board for games between people.");
  const history = {
    full: gettext("The log shows every move."),
    recent: gettext("The log shows only the last three asks."),
    last: gettext("The log shows only the last ask."),
  };
  const hushed = view.rated && view.rules.teams && view.players.filter(isSomeone).length > 1;
  return [
    view.rated ? rated : gettext("Not rated. %(reason)s", { reason: view.unrated_reason ?? "" }),
    clockFact(view),
    history[view.history],
    ...(hushed ? [gettext("Talk is off during play, as teams may not confer.")] : []),
    ...(view.settings.late_arrivals && !view.rated
      ? [gettext("Someone who comes late can take a bot’s seat.")]
      : []),
    view.private
      ? gettext("Only people with the link can find this table.")
      : gettext("Anyone can watch."),
  ];
}

/**
 * @param {View} view
 * @param {boolean} alone
 */
function costOfResigning(view, alone) {
  const { rated, can, origin } = view;
  if (can.includes("take-win")) {
    return gettext("Everyone against you has resigned, so the win stays yours.");
  }
  return [
    rated ? gettext("It counts as a loss for your rating.") : gettext("It counts as a loss."),
    alone && !byDays(view) && gettext("To take a break, just close this page: the game waits for you."),
    !alone && gettext("A bot will play your cards, and you can’t take them back."),
    origin === "queue" && gettext("If you often leave early, you will have to wait to play again."),
  ].filter(Boolean).join(" ");
}
