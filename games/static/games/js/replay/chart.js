/** The score over the game, as one stepped line for each side. */

import { el } from "../lib/dom.js";
import { scorePhrase, teamName, who } from "../board/sentences.js";
import { gettext, pgettext } from "../lib/messages.js";

/** @import { Game, Guide } from "./types.js" */

const [WIDTH, HEIGHT] = [360, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [26, 348, 10, 126];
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

/**
 * @param {Game} game
 * @param {Guide} guide
 */
export function scoreChart(game, guide) {
  const { rules, frames } = game;
  const last = Math.max(1, frames.length - 1);
  const finalScores = frames[frames.length - 1].position.scores;
  const highest = Math.max(1, ...finalScores);
  const x = (/** @type {number} */ move) => LEFT + ((RIGHT - LEFT) * move) / last;
  const y = (/** @type {number} */ score) => BOTTOM - ((BOTTOM - TOP) * score) / highest;

  const sides = [...new Set(rules.sides)].map((side, _, all) => {
    const seat = rules.sides.indexOf(side);
    const apart = (side - (all.length - 1) / 2) * SPACING;
    const heights = frames.map(({ position }) => y(position.scores[seat]) + apart);
    const d = heights.map((at, move) => (move ? `H${x(move)}V${at}` : `M${LEFT} ${at}`)).join("");
    return { seat, d, side, name: rules.teams ? teamName(side) : who(seat, game) };
  });

  const ends = sides.map(({ name, seat }) => `${name} ${scorePhrase(finalScores[seat], rules)}`);
  const label = gettext("The score over the game, ending with %(scores)s.", { scores: ends.join(", ") });
  const svg = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label });
  const cursor = shape("line", { class: "score-chart__cursor", y1: TOP - 6, y2: BOTTOM + 6 });
  svg.append(
    ...ticks(highest).flatMap((score) => [
      shape("line", {
        class: "score-chart__level",
        x1: LEFT,
        x2: RIGHT,
        y1: y(score),
        y2: y(score),
      }),
      shape("text", { x: LEFT - 8, y: y(score) + 4, "text-anchor": "end" }, String(score)),
    ]),
    ...ticks(last).map((move) =>
      shape(
        "text",
        { x: x(move), y: HEIGHT - 4, "text-anchor": "middle" },
        move ? String(move) : pgettext("noun", "Deal"),
      ),
    ),
    cursor,
    ...sides.map(({ d, side }) => shape("path", { d, "data-line": side })),
  );
  svg.addEventListener("click", ({ clientX }) => {
    const box = svg.getBoundingClientRect();
    const across = (((clientX - box.left) / box.width) * WIDTH - LEFT) / (RIGHT - LEFT);
    guide.go({ move: Math.round(across * last) });
  });

  const scores = sides.map(() => el("b"));
  const key = sides.map(({ name, side }, at) => {
    const sample = shape("svg", { viewBox: "0 0 24 6", "aria-hidden": "true" });
    sample.append(shape("path", { d: "M0 3H24", "data-line": side }));
    return el("span", {}, sample, el("bdi", {}, name), scores[at]);
  });

  return {
    element: el("figure", { class: "score-chart" }, svg, el("figcaption", {}, ...key)),
    /** @param {number} move */
    point(move) {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(move)));
      sides.forEach(({ seat }, at) => {
        scores[at].textContent = String(frames[move].position.scores[seat]);
      });
    },
  };
}
