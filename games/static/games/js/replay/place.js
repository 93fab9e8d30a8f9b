/** A place in a replay (a move, a viewpoint and a tab), and its address. */

import { moveName } from "../knowledge/words.js";
import { el } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Game, Guide, Place, Tab, Viewpoint } from "./types.js" */

/** @type {Tab[]} */
export const TABS = ["story", "moves", "known", "review"];

/**
 * A replay opens on its story, and a link to a move on that move.
 * @type {(hasMove: boolean) => Tab}
 */
const usualTab = (hasMove) => (hasMove ? "moves" : "story");

/**
 * Anything that makes no sense falls back to the nearest thing that does.
 * @param {Game} game
 * @returns {Place}
 */
export function placeInAddress(game) {
  const query = new URLSearchParams(location.search);
  return {
    move: nearestMove(game, Number.parseInt(query.get("move") ?? "", 10) || 0),
    view: readViewpoint(game, query.get("view") ?? ""),
    tab: TABS.find((tab) => tab === query.get("tab")) ?? usualTab(query.has("move")),
    remark: Math.max(0, Number.parseInt(query.get("remark") ?? "", 10) || 0),
  };
}

/**
 * @param {Game} game
 * @param {number} move
 */
export const nearestMove = (game, move) => Math.min(Math.max(move, 0), game.frames.length - 1);

/**
 * @param {Game} game
 * @param {string} text
 * @returns {Viewpoint}
 */
export function readViewpoint(game, text) {
  if (text === "spectator") return text;
  return /^\d$/.test(text) && Number(text) < game.players.length ? Number(text) : "all";
}

/** @param {Partial<Place>} place */
export function addressOf({ move, view = "all", tab = "moves", remark }) {
  const url = new URL(location.pathname, location.href);
  if (move) url.searchParams.set("move", String(move));
  if (view !== "all") url.searchParams.set("view", String(view));
  if (tab !== usualTab(Boolean(move))) url.searchParams.set("tab", tab);
  if (tab === "known" && remark) url.searchParams.set("remark", String(remark));
  return url.href;
}

/**
 * A real link to a move, so that it can be copied or opened in a new tab. A plain click stays here.
 * @param {Guide} guide
 * @param {number} move
 * @param {Child[]} [children]
 */
export function moveLink(guide, move, children = [moveName(move)]) {
  const link = el("a", { href: addressOf({ move }) }, ...children);
  link.addEventListener("click", (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    guide.go({ move });
  });
  return link;
}
