/** A game on the page: the board, and all that keeps in step with what the board has shown. */

import { Board } from "../board/board.js";
import { nameOf, nextInRun, sentence } from "../board/sentences.js";
import { topSheet } from "../layers/sheets.js";
import { clearAnnouncements, note } from "../layers/shelf.js";
import { gettext, ngettext } from "../lib/messages.js";
import { inTime } from "../lib/requests.js";
import { addToAftermath, restartAftermath } from "./aftermath.js";
import { CatchUp } from "./catch-up.js";
import { Clock } from "./clock.js";
import { Dock } from "./dock.js";
import { Ending } from "./ending.js";
import { addToLog, restartLog } from "./log.js";
import { filterBySeats } from "./log-filter.js";
import { sendLeftOverMarks } from "./notes.js";
import { Notices } from "./notices.js";
import { announce, byId, loadAgain, pageData, warn } from "./page.js";
import { showTab, updatePanel } from "./panel.js";
import { playSound, playSoundOf } from "./sound.js";
import { byDays, castOf, isMyTurn, positionOf } from "./view.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { Command, SendMove, View } from "./types.js" */

// Only teams claim.
const claims = pageData("teams") ? await inTime(import("./claim.js")).catch(loadAgain) : null;

/** The board acts out a move in a little less time than the next bot waits. */
const SPEEDS = { slow: 0.8, normal: 1, fast: 2, instant: 3 };

/** @param {View} view */
const viewpointOf = (view) => view.seat ?? view.device_seats.at(0) ?? null;

export class Game {
  #board;
  #dock;
  #claimSheet;
  #notices;
  #ending;
  #onReached;
  #catchUp = new CatchUp();
  #clock = new Clock();
  #title = document.title;
  /** The newest view, and the one that the board has reached. */
  #latest;
  /** @type {View | null} */
  #shown = null;
  /** @type {GameEvent | null} */
  #lastEvent = null;

  /**
   * @param {View} view
   * @param {Command} command
   * @param {SendMove} sendMove
   * @param {(shown: View) => void} onReached Hears each view once the board has caught up with it.
   */
  constructor(view, command, sendMove, onReached) {
    this.#onReached = onReached;
    this.#latest = view;
    const onEvent = (/** @type {GameEvent} */ event) => this.#happened(event);
    this.#board = new Board(byId("board"), { ...castOf(view), viewpoint: viewpointOf(view), onEvent });
    this.#dock = new Dock(this.#board, view, sendMove, command);
    this.#dock.restart(view);
    this.#claimSheet = claims && new claims.ClaimSheet(view, command, sendMove);
    this.#notices = new Notices(command);
    this.#ending = new Ending();
    filterBySeats(this.#board, view, () => showTab("log"));
    sendLeftOverMarks(view);
    byId("claim-button").addEventListener("click", () => this.#claimSheet?.open());
    this.#claimSheet?.dialog.addEventListener("close", () => this.#rescueFocus());
  }

  /** @param {View} view A whole view, perhaps from the far side of a gap. */
  replace(view) {
    const before = this.#latest;
    const unchanged = this.#shown && view.moves === before.moves && view.seat === before.seat;
    if (unchanged || (!this.#shown && view.moves === 0)) {
      // A game that has only just begun is dealt before the player's eyes.
      return this.update(view, unchanged ? [] : view.log, null);
    }
    this.#show(view);
    if (before.seat !== null && view.seat === null) {
      warn(gettext("You have been logged out, so you are only watching. Log in to play on."));
    } else if (this.#shown) {
      const news = byId("log").firstElementChild?.textContent ?? "";
      announce(gettext("The game moved on. %(news)s", { news }));
    }
    this.#reach(view);
  }

  /** @param {View} view Someone else's, so nothing may be left of what the last player saw or chose. */
  startAfresh(view) {
    clearAnnouncements();
    this.#dock.forget();
    this.#claimSheet?.forget(view);
    this.#show(view);
    this.#reach(view);
  }

  /** @param {View} view */
  #show(view) {
    this.#take(view, view.log);
    this.#lastEvent = null;
    this.#dock.restart(view);
    this.#catchUp.restart(view);
    this.#board.show(positionOf(view), view.log);
    restartLog(view);
    restartAftermath(view);
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} events
   * @param {string | null} by
   */
  update(view, events, by) {
    const mover = events[0] && "seat" in events[0] ? events[0].seat : null;
    if (by === "timeout" && mover !== null) {
      const name = nameOf(mover, view);
      if (mover === view.seat) warn(gettext("You ran out of time, so a move was made for you."));
      else warn(gettext("%(name)s ran out of time, so a move was made for them.", { name }));
    }
    this.#announceSeatChanges(view);
    this.#take(view, events);
    this.#shown ??= { ...view, seq: -1, turn: null, legal: {}, result: null };
    this.#catchUp.add(events, view, this.#shown);
    this.#dock.update(this.#shown, this.#shown.moves === view.moves);
    this.#board.play(events, positionOf(view)).then((played) => played && this.#reach(view));
  }

  /**
   * @param {number} seat
   * @param {string} text
   * @returns {boolean} Whether the board had room for it.
   */
  said(seat, text) {
    return this.#board.talk(seat, text);
  }

  /** The connection has closed for good, so nothing may go on inviting a command. */
  stop() {
    this.#notices.stop();
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} events
   */
  #take(view, events) {
    // The move that ends a skip is not acted out either.
    this.#board.fastForward = view.skipping || (this.#latest.skipping && events.length > 0);
    this.#latest = view;
    this.#board.speed = SPEEDS[view.pace] * view.tempo;
    this.#board.configure({ ...castOf(view), viewpoint: viewpointOf(view) });
    this.#clock.update(view);
    byId("dock").classList.toggle("is-by-days", byDays(view));
    byId("dock").classList.toggle("is-my-turn", isMyTurn(view));
    this.#claimSheet?.update(view, events);
  }

  /** @param {GameEvent} event */
  #happened(event) {
    addToLog(event, this.#latest);
    addToAftermath(event, this.#latest);
    this.#dock.hear(event);
    if (!this.#board.fastForward) {
      const cast = castOf(this.#latest);
      announce((this.#latest.tempo > 1 && nextInRun(this.#lastEvent, event, cast)) || sentence(event, cast));
      playSoundOf(event);
    }
    this.#lastEvent = event;
    this.#rescueFocus();
  }

  /** @param {View} view */
  #reach(view) {
    const before = this.#shown;
    const caughtUp = view.moves === this.#latest.moves;
    const mine = isMyTurn(view);
    this.#shown = view;
    this.#dock.update(view, caughtUp);
    this.#notices.update(view);
    updatePanel(view, caughtUp);
    this.#ending.update(view, before !== null);
    this.#warnOfStall(view, before);
    const title = this.#title;
    document.title = mine ? gettext("● Your turn · %(title)s", { title }) : title;
    const stillMine = before !== null && isMyTurn(before);
    if (mine && !stillMine) playSound("turn");
    // A sheet hides the dock. The claim sheet has a sign of its own.
    const hidden = topSheet() && topSheet() !== this.#claimSheet?.dialog;
    if (mine && !stillMine && hidden) warn(gettext("It’s your turn."));
    if (mine && (!stillMine || before.moves !== view.moves)) {
      announce([gettext("Your turn."), this.#dock.offered].filter(Boolean).join(" "));
    }
    if (caughtUp) this.#catchUp.offer(view);
    this.#onReached(view);
    this.#rescueFocus();
  }

  /**
   * @param {View} view
   * @param {View | null} before
   */
  #warnOfStall({ asks_left: left }, before) {
    const words = ngettext(
      "Unless someone scores or draws, the game ends in %(count)s ask.",
      "Unless someone scores or draws, the game ends in %(count)s asks.",
      left ?? 0,
    );
    note("stall", left === null ? "" : words, { aloud: false });
    if (left !== null && left !== before?.asks_left && left % 10 === 0) announce(words);
  }

  /** @param {View} view */
  #announceSeatChanges(view) {
    view.players.forEach((player, seat) => {
      const before = this.#latest.players[seat];
      if (!player || !before || seat === view.seat || view.result) return;
      const { name } = player;
      if (before.kind === "bot" && player.kind !== "bot") {
        warn(gettext("%(name)s took over from %(bot)s.", { name, bot: before.name }));
      } else if (player.resigned && !before.resigned) {
        warn(gettext("%(name)s resigned, so a bot has their cards.", { name }));
      } else if (player.stand_in !== before.stand_in) {
        if (player.stand_in) announce(gettext("A bot is playing for %(name)s.", { name }));
        else announce(gettext("%(name)s is back.", { name }));
      }
    });
  }

  /** Cards leave the hand and buttons come and go; the keyboard must not be left on nothing. */
  #rescueFocus() {
    const focused = document.activeElement;
    const vanished = focused instanceof HTMLElement && !focused.offsetWidth;
    const lost = vanished || focused === document.body;
    if (!lost || topSheet() || !byId("live").dataset.touched) return;
    if (this.#shown?.result) byId("ending-title").focus();
    else this.#dock.focus();
  }
}
