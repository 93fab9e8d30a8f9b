/** The one message that may lie over the table: something to act on, or a first-game pointer. */

import { el, redraw } from "../lib/dom.js";
import { nameOf } from "../board/sentences.js";
import { confirmed } from "../lib/confirm.js";
import { gettext } from "../lib/messages.js";
import { button } from "./page.js";
import { absentees, isMyTurn } from "./view.js";

/** @import { Command, View } from "./types.js" */

/** @typedef {{text: string, label: string, act: () => unknown, tip?: string}} Notice */

const SEEN_TIPS = "fish-tips-seen";

/** @type {[id: string, applies: (view: View) => boolean, text: string][]} */
const TIPS = [
  ["ask-rank", ({ legal }) => legal.ask?.by === "rank",
    gettext("Tap one of your cards, then the player to ask for more like it.")],
  ["ask-card", ({ legal, rules }) => legal.ask?.by === "card" && !rules.teams,
    gettext("Tap your cards, then the card that you want, then who to ask.")],
  ["ask-set", ({ legal, rules }) => Boolean(legal.ask) && rules.teams,
    gettext("Tap a set, then a card, then someone on the other team.")],
  ["claim", ({ legal }) => Boolean(legal.claim && legal.ask),
    gettext("Know who on your team has all six of a set? Claim it to score.")],
  ["listen", (view) => !isMyTurn(view) && view.moves > 0,
    gettext("Watch what the others ask for. It tells you what they hold.")],
];

export class Notices {
  #seen = readSeenTips();
  /** A tip goes by itself once the player has moved, or their turn has come. */
  #showing = { tip: /** @type {string | undefined} */ (undefined), moves: 0, mine: false };
  /** The code of the warning about the rating that the player has dismissed. */
  #heeded = "";
  #element;
  #command;

  /**
   * @param {HTMLElement} element
   * @param {Command} command
   */
  constructor(element, command) {
    this.#element = element;
    this.#command = command;
    element.setAttribute("role", "status");
  }

  /** @param {View} view */
  update(view) {
    const { tip, moves, mine } = this.#showing;
    if (tip && view.moves > moves && (mine || isMyTurn(view))) this.#markSeen(tip);
    const notice = this.#request(view) ?? this.#warning(view) ?? this.#tip(view);
    this.#showing = { tip: notice?.tip, moves: view.moves, mine: isMyTurn(view) };
    redraw(this.#element, [notice?.text, view.turn], () => [
      notice &&
        el("div", { class: notice.tip ? "table-notice table-notice--tip" : "table-notice" },
          el("p", {}, notice.text),
          button("notice", notice.act, { class: "button button--small" }, notice.label)),
    ]);
  }

  /**
   * @param {View} view
   * @returns {Notice | undefined}
   */
  #request(view) {
    const { can, turn } = view;
    if (can.includes("return")) {
      const act = () => this.#command("return");
      const text = [gettext("A bot is looking after your cards."), view.rating_warning?.text];
      return { text: text.filter(Boolean).join(" "), label: gettext("I’m back"), act };
    }
    if (can.includes("take-win")) {
      const text = gettext("Everyone against you has resigned, so you have won.");
      return { text, label: gettext("Take the win"), act: () => this.#takeWin() };
    }
    if (turn !== null && absentees(view).includes(turn)) {
      const act = () => this.#command("hand-over", { seat: turn });
      const text = gettext("%(name)s is away. You can wait, or…", { name: nameOf(turn, view) });
      return { text, label: gettext("Let a bot play"), act };
    }
  }

  async #takeWin() {
    const sure = await confirmed({
      title: gettext("End the game now?"),
      text: gettext("The win is yours either way. You can also play the cards out against bots."),
      yes: gettext("End the game"),
      no: gettext("Play on"),
    });
    if (sure) this.#command("take-win");
  }

  /**
   * @param {View} view
   * @returns {Notice | undefined}
   */
  #warning(view) {
    const warning = view.rating_warning;
    if (!warning || warning.code === this.#heeded) return;
    const act = () => {
      this.#heeded = warning.code;
      this.update(view);
    };
    return { text: warning.text, label: gettext("Got it"), act };
  }

  /**
   * @param {View} view
   * @returns {Notice | undefined}
   */
  #tip(view) {
    if (view.seat === null || view.status !== "playing") return;
    const [tip, , text] = TIPS.find(([id, applies]) => !this.#seen.has(id) && applies(view)) ?? [];
    if (!tip || !text) return;
    const act = () => {
      this.#markSeen(tip);
      this.update(view);
    };
    return { text, label: gettext("Got it"), act, tip };
  }

  /** @param {string} tip */
  #markSeen(tip) {
    this.#seen.add(tip);
    try {
      localStorage.setItem(SEEN_TIPS, [...this.#seen].join(" "));
    } catch {
      // With storage blocked, the tips come back on the next page.
    }
  }
}

function readSeenTips() {
  try {
    return new Set(localStorage.getItem(SEEN_TIPS)?.split(" "));
  } catch {
    return new Set();
  }
}
