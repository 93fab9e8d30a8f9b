/** Each side's chance of winning over the game, or its score, with the turning points marked. */

import { el, fill } from "../lib/dom.js";
import { scorePhrase } from "../board/sentences.js";
import { percent } from "../knowledge/words.js";
import { gettext, pgettext } from "../lib/messages.js";
import { chancesIn, followedSide, sidesOf } from "./sides.js";

/** @import { Game, Guide, Place, Review, TurningPoint } from "./types.js" */

/**
 * @typedef {object} Measure What a chart shows.
 * @property {string} name
 * @property {string} label For those who cannot see it.
 * @property {number[][]} values By move, and then by side.
 * @property {number[]} [result] By side, where the game did not come out as the cards stood.
 * @property {number} highest
 * @property {number[]} levels
 * @property {boolean} stepped
 * @property {(value: number) => string} written
 */

const [WIDTH, HEIGHT] = [360, 160];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 348, 22, 136];
/** The radius of a turning point's number. */
const MARK = 9;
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

/** @type {(game: Game, values: number[][]) => Measure} */
function winChances(game, values) {
  const winners = new Set(game.verdict.winners.map((seat) => game.rules.sides[seat]));
  const overruled = !game.verdict.by_cards && winners.size > 0;
  const starts = sidesOf(game).map(({ name, side }) => `${name} ${percent(values[0][side])}`);
  return {
    name: gettext("Chance of winning"),
    label: gettext("The chance of winning over the game, starting from %(chances)s.", {
      chances: starts.join(", "),
    }),
    values,
    result: overruled ? sidesOf(game).map(({ side }) => Number(winners.has(side)) / winners.size) : undefined,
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
  #followed = 0;
  /** @type {TurningPoint[]} */
  #turns = [];
  #draw = () => {};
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
  add(review) {
    if (!review.win_chance) return;
    this.#turns = review.turning_points;
    this.#offer([winChances(this.#game, chancesIn(review)), scores(this.#game)]);
  }

  /** @param {Place} place */
  point({ move, view }) {
    const [before, followed] = [this.#followed, followedSide(this.#game, view)];
    [this.#move, this.#followed] = [move, followed];
    if (followed === before) this.#point(move);
    else this.#draw();
  }

  /** @param {Measure[]} measures */
  #offer(measures) {
    const choose = (/** @type {number} */ chosen) => {
      buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(at === chosen)));
      this.#draw = () => {
        const [game, followed, turns] = [this.#game, this.#followed, this.#turns];
        this.#point = plot(this.#figure, measures[chosen], { game, followed, turns }, this.#guide);
        this.#point(this.#move);
      };
      this.#draw();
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
 * @param {HTMLElement} figure
 * @param {Measure} measure
 * @param {{game: Game, followed: number, turns: TurningPoint[]}} story
 * @param {Guide} guide
 * @returns {(move: number) => void}
 */
function plot(figure, { label, values, result, highest, levels, stepped, written }, { game, followed, turns }, guide) {
  // Two sides' chances mirror each other, so one line says it all.
  const oneLine = !stepped && values[0].length === 2;
  figure.classList.toggle("score-chart--one-line", oneLine);
  const sides = sidesOf(game).filter(({ side }) => !oneLine || side === followed);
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
  const end = values.length - 1;
  const leaps = sides.flatMap(({ side }) => result ? [
    shape("path", { class: "score-chart__leap", d: `M${x(end)} ${y(values[end][side])}V${y(result[side])}`, "data-line": side }),
    shape("circle", { cx: x(end), cy: y(result[side]), r: 4, "data-line": side }),
  ] : []);
  const bands = turns.map(({ first, move }) =>
    shape("rect", { class: "score-chart__turn", x: x(first - 1), y: TOP, width: x(move) - x(first - 1), height: BOTTOM - TOP }),
  );
  let taken = -Infinity;
  const numbers = turns.map((turn, at) => {
    // Each stands over its stretch, or as near as the one before it allows.
    const room = WIDTH - MARK - 2 * MARK * (turns.length - 1 - at);
    taken = Math.min(Math.max((x(turn.first - 1) + x(turn.move)) / 2, taken + 2 * MARK), room);
    const mark = shape("g", { class: "score-chart__mark", transform: `translate(${taken} ${MARK})` });
    mark.append(shape("circle", { r: MARK }), shape("text", { y: 4, "text-anchor": "middle" }, String(at + 1)));
    mark.addEventListener("click", (click) => {
      click.stopPropagation();
      guide.watch(turn);
    });
    return mark;
  });

  const svg = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label });
  const cursor = shape("line", { class: "score-chart__cursor", y1: TOP, y2: BOTTOM + 6 });
  svg.append(
    ...bands,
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
    ...leaps,
    ...numbers,
  );
  svg.addEventListener("click", ({ clientX }) => {
    const box = svg.getBoundingClientRect();
    const across = (((clientX - box.left) / box.width) * WIDTH - LEFT) / (RIGHT - LEFT);
    guide.go({ move: Math.round(across * last) });
  });

  const readings = sides.map(() => el("b"));
  const key = sides.map(({ name, side }, at) => {
    const sample = shape("svg", { viewBox: "0 0 24 6", "aria-hidden": "true" });
    sample.append(shape("path", { d: "M0 3H24", "data-line": side }));
    return el("span", {}, sample, el("bdi", {}, name), readings[at]);
  });
  fill(figure, svg, el("figcaption", {}, ...key));

  return (move) => {
    for (const each of ["x1", "x2"]) cursor.setAttribute(each, String(x(move)));
    sides.forEach(({ side }, at) => {
      const shown = [values[move][side], ...(result && move === end ? [result[side]] : [])];
      readings[at].textContent = shown.map((value) => written(value)).join(" → ");
    });
  };
}
