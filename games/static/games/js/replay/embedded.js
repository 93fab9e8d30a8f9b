/** A replay in another site's frame: the board, a caption and four controls. It asks for nothing. */

import { Board } from "../board/board.js";
import { el, fill } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/messages.js";
import { eventsAt, positionAt, storyOf } from "./frames.js";
import { addressOf, nearestMove, placeInAddress } from "./place.js";

/** @import { Game } from "./types.js" */

const MOVE_MS = 2200;
const STEP_SPEED = 2.5;
/** The board's narrowest layout, in pixels. */
const LEAST_WIDTH = 340;

const part = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Game} */
const game = JSON.parse(part("replay-data").textContent ?? "");
const last = game.frames.length - 1;
const [frame, table, scrubber] = ["frame", "table", "scrubber"].map(part);
const whole = part("whole").getAttribute("href");
const { view } = placeInAddress(game);
const viewpoint = typeof view === "number" ? view : null;
const board = new Board(table, { rules: game.rules, players: game.players, viewpoint });

let { move } = placeInAddress(game);
let scale = 1;
/** Whichever run of play is going on. A run learns that it is over by finding another here. */
let run = /** @type {object | null} */ (null);

/** @param {number} wanted */
function go(wanted) {
  run = null;
  move = nearestMove(game, wanted);
  board.show(positionAt(game, move, view), eventsAt(game, move, view));
  drawControls();
}

/** @param {number} speed */
function advance(speed) {
  board.show(positionAt(game, move, view), eventsAt(game, move, view));
  move += 1;
  if (move === last) run = null;
  drawControls();
  board.speed = speed;
  return board.play(eventsAt(game, move, view), positionAt(game, move, view));
}

async function togglePlay() {
  if (run) return go(move);
  if (move === last) go(0);
  const own = (run = {});
  while (run === own && move < last) {
    await Promise.all([advance(1), new Promise((resolve) => setTimeout(resolve, MOVE_MS))]);
  }
}

function drawControls() {
  scrubber.value = String(move);
  scrubber.setAttribute("aria-valuetext", gettext("Move %(number)s of %(last)s", { number: move, last }));
  part("play").setAttribute("aria-label", run ? gettext("Pause") : pgettext("playback", "Play"));
  part("play").classList.toggle("is-playing", Boolean(run));
  part("back").setAttribute("aria-disabled", String(move === 0));
  part("on").setAttribute("aria-disabled", String(move === last));
  part("whole").setAttribute("href", `${whole}${new URL(addressOf({ move, view })).search}`);
  fill(part("caption"), move > 0 && el("b", {}, `${move}. `), ...storyOf(game, move, view));
}

/** It only ever shrinks, so that the table keeps still from one move to the next. */
function fit() {
  const fitting = Math.min(frame.clientWidth / LEAST_WIDTH, frame.clientHeight / table.offsetHeight);
  if (!(fitting > 0 && fitting < scale - 0.005)) return;
  scale = Math.max(fitting, scale - 0.03);
  table.style.setProperty("--scale", String(scale));
  requestAnimationFrame(fit); // In small steps, since a wider table may need less height.
}

part("back").addEventListener("click", () => go(move - 1));
part("on").addEventListener("click", () => {
  run = null;
  if (move < last) advance(STEP_SPEED);
});
part("play").addEventListener("click", togglePlay);
scrubber.addEventListener("input", () => go(scrubber.valueAsNumber));
new ResizeObserver(() => requestAnimationFrame(fit)).observe(table);
addEventListener("resize", () => {
  scale = 1;
  table.style.removeProperty("--scale");
  requestAnimationFrame(fit);
});
go(move);
