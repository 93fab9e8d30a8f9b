/** A night's own page. In a draft, choosing a second player swaps the two. */

import { el } from "../lib/dom.js";
import { keepCurrent } from "./live.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("night"));

addEventListener("change", () => {
  const chosen = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("[name=place]:checked")
  );
  if (chosen.length !== 2) return;
  form.action = `${location.pathname}#seating`;
  form.append(el("input", { type: "hidden", name: "do", value: "swap" }));
  form.submit();
});

/** Everyone is sent the same tables and rows, so each page marks its own. */
function markMine() {
  for (const mine of document.querySelectorAll(`[data-members~="${form.dataset.member}"]`)) {
    mine.classList.add("is-you");
  }
}

keepCurrent(markMine);
