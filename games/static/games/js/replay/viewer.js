/** A replay's state: where it stands and whether it is playing. Every part is drawn from that. */

import { el, fill, redraw } from "../lib/dom.js";
import { failure, fetchAnswer } from "../knowledge/requests.js";
import { gettext } from "../lib/messages.js";
import { Chart } from "./chart.js";
import { KnownPanel } from "./known.js";
import { MoveList } from "./moves.js";
import { TABS, addressOf, nearestMove, placeInAddress } from "./place.js";
import { reviewedAt } from "./remarks.js";
import { playerReviews } from "./review.js";
import { Stage } from "./stage.js";
import { strip, turningPoints } from "./story.js";

/** @import { Game, Place, Remark, Review, ReviewedMove, TurningPoint } from "./types.js" */

const MOVE_MS = 2200;
const STEP_SPEED = 2.5;
/** Browsers refuse a page that changes its address too often. */
const ADDRESS_MS = 350;
/** As in replay.css. */
const SIDE_BY_SIDE = matchMedia("(min-width: 60rem) and (orientation: landscape)");

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** It sends "change" whenever `place`, `playing` or `speed` has changed. */
export class Viewer extends EventTarget {
  speed = 1;
  playing = false;

  #stage;
  #moves;
  #known;
  #chart;
  /** @type {Review | null} */
  #review = null;
  /** Rises with each start and stop, which is how a run of play learns that it is over. */
  #run = 0;
  #addressTimer = 0;

  /** @param {Game} game */
  constructor(game) {
    super();
    this.game = game;
    this.last = game.frames.length - 1;
    this.place = placeInAddress(game);
    this.#stage = new Stage(part("replay-table"), part("replay-caption"), game, this);
    this.#moves = new MoveList(part("tab-moves"), game, this);
    this.#known = new KnownPanel(part("replay-known"), game, this);
    this.#chart = new Chart(part("replay-chart"), game, this);
  }

  start() {
    this.#stage.show(this.place);
    this.#draw();
    // A refusal is at the top of the page, and must not be scrolled away unread.
    const refused = document.querySelector(".site-messages .notice--error");
    if (this.place.tab !== "moves" && !refused) this.showTab();
    this.#fetchReview();
  }

  /** On a phone the tabs are below the board, where a review or a grid would be out of sight. */
  showTab() {
    const fillsScreen = this.place.tab !== "moves" && !SIDE_BY_SIDE.matches;
    part("replay-side").scrollIntoView({ block: fillsScreen ? "start" : "nearest" });
  }

  showBoard() {
    if (!SIDE_BY_SIDE.matches) part("replay-table").scrollIntoView({ block: "start" });
  }

  /** @param {Partial<Place>} changes */
  go(changes) {
    if (changes.move !== undefined) this.#stop();
    const move = nearestMove(this.game, changes.move ?? this.place.move);
    const elsewhere = "move" in changes || "view" in changes;
    this.place = { ...this.place, ...(elsewhere && { remark: 0 }), ...changes, move };
    if (elsewhere) this.#stage.show(this.place);
    this.#draw();
  }

  /**
   * Goes to just before a move, in its maker's seat, with the square that the remark is about.
   * @param {ReviewedMove} move
   * @param {Remark} remark
   */
  showWhy({ move, seat, remarks }, remark) {
    this.#known.forget();
    this.go({ move: move - 1, view: seat, tab: "known", remark: remarks.indexOf(remark) + 1 });
    part("tab-known").focus({ preventScroll: true });
    this.showTab();
  }

  stepBack() {
    this.go({ move: this.place.move - 1 });
  }

  stepOn() {
    this.#stop();
    if (this.place.move < this.last) this.#advance(Math.max(this.speed, STEP_SPEED));
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#draw();
  }

  async togglePlay() {
    if (this.playing) {
      this.#stop();
      this.#draw();
      return;
    }
    if (this.place.move === this.last) this.go({ move: 0 });
    await this.#playTo(this.last);
  }

  /** @param {TurningPoint} point */
  watch({ first, move }) {
    this.go({ move: first - 1 });
    this.showBoard();
    this.#playTo(move);
  }

  /** @param {number} end */
  async #playTo(end) {
    const run = (this.#run += 1);
    this.playing = true;
    while (run === this.#run && this.place.move < end) {
      // Where motion is switched off, the board is done at once and this pause is all there is.
      const pause = new Promise((resolve) => setTimeout(resolve, MOVE_MS / this.speed));
      await Promise.all([this.#advance(this.speed), pause]);
    }
    if (run === this.#run) {
      this.#stop();
      this.#draw();
    }
  }

  #stop() {
    this.#run += 1;
    this.playing = false;
  }

  /** @param {number} speed */
  #advance(speed) {
    this.place = { ...this.place, move: this.place.move + 1, remark: 0 };
    if (this.place.move === this.last) this.#stop();
    this.#draw();
    return this.#stage.act(this.place, speed);
  }

  #draw() {
    const { place } = this;
    for (const tab of TABS) part(`tab-${tab}`).hidden = tab !== place.tab;
    this.#stage.tell(place, this.#review);
    this.#chart.point(place);
    const chartsPlace = part(`tab-${place.tab}`).querySelector(".chart-place");
    if (chartsPlace?.childElementCount === 0) chartsPlace.append(part("replay-chart"));
    this.#drawStory();
    if (place.tab === "moves") this.#moves.show(place, this.#review);
    if (place.tab === "known") {
      const next = reviewedAt(this.#review, place.move + 1, place.view);
      this.#known.show(place, next?.remarks[place.remark - 1] ?? null);
    }
    this.#drawPlayers();
    this.#addressTimer ||= setTimeout(() => {
      this.#addressTimer = 0;
      history.replaceState(null, "", addressOf(this.place));
    }, ADDRESS_MS);
    this.dispatchEvent(new Event("change"));
  }

  #drawStory() {
    const [review, { view }] = [this.#review, this.place];
    redraw(part("story-strip"), [view], () => strip(this.game, this, view));
    if (review) redraw(part("story-turns"), [view], () => turningPoints(this.game, this, review, view));
  }

  #drawPlayers() {
    const [review, players, { view }] = [this.#review, part("replay-players"), this.place];
    if (!review) return;
    const hadFocus = players.contains(document.activeElement);
    redraw(players, [view], () => playerReviews(this.game, review, this, view));
    if (hadFocus && !players.contains(document.activeElement)) {
      players.querySelector("summary")?.focus();
    }
  }

  async #fetchReview() {
    const [players, turns] = [part("replay-players"), part("story-turns")];
    for (const each of [players, turns]) {
      fill(each, el("p", { class: "muted", role: "status" }, gettext("Going through the moves…")));
    }
    try {
      const review = await fetchAnswer(players.dataset.url ?? "");
      this.#review = review;
      this.#chart.add(review);
      this.#draw();
    } catch (error) {
      for (const each of [players, turns]) fill(each, failure(error, () => this.#fetchReview()));
    }
  }
}
