/** The game's own banners: something to act on, a warning about the rating, and a first-game pointer. */

import { nameOf } from "../board/sentences.js";
import { showBanners } from "../layers/banners.js";
import { confirmed } from "../lib/confirm.js";
import { gettext } from "../lib/messages.js";
import { absentees, byDays, isMyTurn } from "./view.js";

/** @import { Command, View } from "./types.js" */
/** @import { Message } from "../layers/banner.js" */

const SEEN_TIPS = "fish-tips-seen";

/** @type {[id: string, applies: (view: View) => boolean, text: string][]} */
const TIPS = [
  ["paused", (view) => view.paused !== null && (view.rated || byDays(view)),
    gettext("Even when paused, a game ends seven days after its last move.")],
  ["ask-rank", ({ legal }) => legal.ask?.by === "rank",
    gettext("Tap one of your cards, then the player to ask for more like it.")],
  ["ask-card", ({ legal, rules }) => legal.ask?.by === "card" && !rules.teams,
    gettext("Tap your cards, then the card that you want, then who to ask.")],
  ["ask-set", ({ legal, rules }) => Boolean(legal.ask) && rules.teams,
    gettext("Tap a set, then a card, then someone on the other team.")],
  ["claim", ({ legal }) => Boolean(legal.claim && legal.ask),
    gettext("Know who on your team has all six of a set? Claim it to score.")],
  ["listen", (view) => !isMyTurn(view) && view.moves > 0 && !view.paused,
    gettext("Watch what the others ask for. It tells you what they hold.")],
];

export class Notices {
  #seen = readSeenTips();
  /** A tip goes by itself once the player has moved, or their turn has come. */
  #showing = { tip: /** @type {string | undefined} */ (undefined), moves: 0, mine: false };
  /** The code of the warning about the rating that the player has dismissed. */
  #heeded = "";
  #stopped = false;
  #command;

  /** @param {Command} command */
  constructor(command) {
    this.#command = command;
  }

  /** @param {View} view */
  update(view) {
    if (this.#stopped) return;
    const { tip, moves, mine } = this.#showing;
    if (tip && view.moves > moves && (mine || isMyTurn(view))) this.#markSeen(tip);
    const notices = [this.#request(view), this.#warning(view)].flatMap((notice) => notice ?? []);
    const pointer = notices.length === 0 ? this.#tip(view) : undefined;
    this.#showing = { tip: pointer?.id, moves: view.moves, mine: isMyTurn(view) };
    showBanners("game", pointer ? [pointer] : notices);
  }

  stop() {
    this.#stopped = true;
    showBanners("game", []);
  }

  /**
   * @param {View} view
   * @returns {Message | undefined}
   */
  #request(view) {
    const { can, turn } = view;
    /** @type {(id: string, text: string, label: string, act: () => unknown) => Message} */
    const request = (id, text, label, act) =>
      ({ id, text, kind: "game", actions: [{ label, act, primary: true }] });
    if (can.includes("return") && !view.paused) {
      const text = [gettext("A bot is looking after your cards."), view.rating_warning?.text];
      return request("return", text.filter(Boolean).join(" "), gettext("I’m back"), () =>
        this.#command("return"));
    }
    if (can.includes("take-win")) {
      const text = gettext("Everyone against you has resigned, so you have won.");
      return request("take-win", text, gettext("Take the win"), () => this.#takeWin());
    }
    // This would cover the question of giving that seat back.
    const isAskedFor = view.seat_requests.some(({ seat, given }) => seat === turn && !given);
    if (turn !== null && absentees(view).includes(turn) && !isAskedFor) {
      const text = gettext("%(name)s is away. You can wait, or…", { name: nameOf(turn, view) });
      return request(`away-${turn}`, text, gettext("Let a bot play"), () =>
        this.#command("hand-over", { seat: turn }));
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
   * @returns {Message | undefined}
   */
  #warning(view) {
    const warning = view.rating_warning;
    if (!warning || warning.code === this.#heeded || view.can.includes("return")) return;
    const act = () => {
      this.#heeded = warning.code;
      this.update(view);
    };
    const actions = [{ label: gettext("Got it"), act }];
    return { id: `rating-${warning.code}`, text: warning.text, kind: "news", actions, brief: true };
  }

  /**
   * @param {View} view
   * @returns {Message | undefined}
   */
  #tip(view) {
    if (view.seat === null || view.status !== "playing") return;
    const [tip, , text] = TIPS.find(([id, applies]) => !this.#seen.has(id) && applies(view)) ?? [];
    if (!tip || !text) return;
    const act = () => {
      this.#markSeen(tip);
      this.update(view);
    };
    return { id: tip, text, kind: "tip", actions: [{ label: gettext("Got it"), act }], brief: true };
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
