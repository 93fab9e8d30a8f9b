/** Tells the stylesheet how wide the board is, as iOS 15 has no container queries. */

import { el } from "../lib/dom.js";

const NARROW_REM = 26;
const WIDE_REM = 35;

/** @param {HTMLElement} board Gets `--board-width`, and `data-width`: narrow, medium or wide. */
export function reportWidth(board) {
  // Not the board itself, whose height follows from what is set here.
  const ruler = board.appendChild(el("div", { class: "board__ruler" }));
  new ResizeObserver(([{ contentRect }]) => {
    const { width } = contentRect;
    const rem = width / Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    board.dataset.width = rem >= WIDE_REM ? "wide" : rem && rem <= NARROW_REM ? "narrow" : "medium";
    board.style.setProperty("--board-width", width ? `${width}px` : null);
  }).observe(ruler);
}
