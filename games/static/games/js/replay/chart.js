/** Each side's chance of winning over the game, or its score, as one line for each. */

import { el, fill } from "../lib/dom.js";
import { scorePhrase, teamName, who } from "../board/sentences.js";
import { percent } from "../knowledge/words.js";
import { gettext, pgettext } from "../lib/messages.js";

/** @import { Game, Guide, Review } from "./types.js" */

/**
 * @typedef {object} Measure What a chart shows.
 * @property {string} name
 * @property {string} label For those who cannot see it.
 * @property {number[][]} values By move, and then by side.
 * @property {number} highest
 * @property {number[]} levels
 * @property {boolean} stepped
 * @property {(value: number) => string} written
 */

const [WIDTH, HEIGHT] = [360, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 348, 10, 126];
/** Level lines are drawn a little apart, so that none hides another. */
const SPACING = 1.8;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/**
 * Round numbers from 0 up to `most`.
 * @param {number} most
 */
function ticks(most) {
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((size) => most / size <= 5) ?? most;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, at) => at * step);
}

/** @param {Game} game */
const sidesOf = (game) =>
  [...new Set(game.rules.sides)].map((side) => {
    const seat = game.rules.sides.indexOf(side);
    return { side, seat, name: game.rules.teams ? teamName(side) : who(seat, game) };
  });

/** @type {(game: Game) => Measure} */
function scores(game) {
  const sides = sidesOf(game);
  const values = game.frames.map(({ position }) => sides.map(({ seat }) => position.scores[seat]));
  const final = values[values.length - 1];
  const ends = sides.map(({ name, side }) => `${name} ${scorePhrase(final[side], game.rules)}`);
  const label = gettext("The score over the game, ending with %(scores)s.", { scores: ends.join(", ") });
  const highest = Math.max(1, ...final);
  return { name: gettext("Score"), label, values, highest, levels: ticks(highest), stepped: true, written: String };
}

/**
 * Whole percentages that add up to 100: the largest remainders are rounded up.
 * A chance that comes to 0% or 100% is left as it was, so that it does not read as a certainty.
 * @param {number[]} chances
 */
function apportioned(chances) {
  const wholes = chances.map((chance) => Math.floor(chance * 100));
  const remainder = (/** @type {number} */ side) => chances[side] * 100 - wholes[side];
  const spare = wholes.reduce((left, whole) => left - whole, 100);
  const largest = [...chances.keys()].sort((a, b) => remainder(b) - remainder(a));
  for (const side of largest.slice(0, spare)) wholes[side]++;
  return wholes.map((whole, side) => (whole % 100 ? whole / 100 : chances[side]));
}

/** @type {(game: Game, chances: number[][]) => Measure} */
function winChances(game, chances) {
  const values = chances.map(apportioned);
  const starts = sidesOf(game).map(({ name, side }) => `${name} ${percent(values[0][side])}`);
  return {
    name: gettext("Chance of winning"),
    label: gettext("The chance of winning over the game, starting from %(chances)s.", {
      chances: starts.join(", "),
    }),
    values,
    highest: 1,
    levels: [0, 0.5, 1],
    stepped: false,
    written: percent,
  };
}

/** It shows the score until the review has come, and then offers both. */
export class Chart {
  #game;
  #guide;
  #choice = el("div", {
    class: "segmented segmented--block", role: "group", "aria-label": gettext("Chart"),
  });
  #figure = el("figure", { class: "score-chart" });
  #move = 0;
  /** @type {(move: number) => void} */
  #point = () => {};

  /**
   * @param {HTMLElement} container
   * @param {Game} game
   * @param {Guide} guide
   */
  constructor(container, game, guide) {
    this.#game = game;
    this.#guide = guide;
    container.append(this.#choice, this.#figure);
    this.#offer([scores(game)]);
  }

  /** @param {Review} review */
  add({ win_chance: atDeal, moves }) {
    if (!atDeal) return;
    const chances = [atDeal, ...moves.map((move) => move.win_chance)];
    this.#offer([winChances(this.#game, chances), scores(this.#game)]);
  }

  /** @param {number} move */
  point(move) {
    this.#move = move;
    this.#point(move);
  }

  /** @param {Measure[]} measures */
  #offer(measures) {
    const choose = (/** @type {number} */ chosen) => {
      buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(at === chosen)));
      this.#point = plot(this.#figure, measures[chosen], this.#game, this.#guide);
      this.#point(this.#move);
    };
    const buttons = measures.map(({ name }, at) =>
      el("button", { type: "button", onclick: () => choose(at) }, name),
    );
    fill(this.#choice, ...buttons);
    choose(0);
  }
}

/**
 * Draws a measure, and returns the function that moves its cursor.
 * @type {(figure: HTMLElement, measure: Measure, game: Game, guide: Guide) => (move: number) => void}
 */
function plot(figure, { label, values, highest, levels, stepped, written }, game, guide) {
  const sides = sidesOf(game);
  const last = Math.max(1, values.length - 1);
  const x = (/** @type {number} */ move) => LEFT + ((RIGHT - LEFT) * move) / last;
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / highest;

  const lines = sides.map(({ side }) => {
    const apart = stepped ? (side - (sides.length - 1) / 2) * SPACING : 0;
    const strokes = values.map((each, move) => {
      const at = y(each[side]) + apart;
      if (move === 0) return `M${LEFT} ${at}`;
      return stepped ? `H${x(move)}V${at}` : `L${x(move)} ${at}`;
    });
    return shape("path", { d: strokes.join(""), "data-line": side });
  });

  const svg = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label });
  const cursor = shape("line", { class: "score-chart__cursor", y1: TOP - 6, y2: BOTTOM + 6 });
  svg.append(
    ...levels.flatMap((level) => [
      shape("line", { class: "score-chart__level", x1: LEFT, x2: RIGHT, y1: y(level), y2: y(level) }),
      shape("text", { x: LEFT - 6, y: y(level) + 4, "text-anchor": "end" }, written(level)),
    ]),
    ...ticks(last).map((move) =>
      shape(
        "text",
        { x: x(move), y: HEIGHT - 4, "text-anchor": "middle" },
        move ? String(move) : pgettext("noun", "Deal"),
      ),
    ),
    cursor,
    ...lines,
  );
  svg.addEventListener("click", ({ clientX }) => {
    const box = svg.getBoundingClientRect();
    const across = (((clientX - box.left) / box.width) * WIDTH - LEFT) / (RIGHT - LEFT);
    guide.go({ move: Math.round(across * last) });
  });

  const readings = sides.map(() => el("b"));
  const key = sides.map(({ name, side }) => {
    const sample = shape("svg", { viewBox: "0 0 24 6", "aria-hidden": "true" });
    sample.append(shape("path", { d: "M0 3H24", "data-line": side }));
    return el("span", {}, sample, el("bdi", {}, name), readings[side]);
  });
  fill(figure, svg, el("figcaption", {}, ...key));

  return (move) => {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(move)));
    readings.forEach((reading, side) => (reading.textContent = written(values[move][side])));
  };
}
