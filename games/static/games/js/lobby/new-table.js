/** The form for a new table, whose choices go with you to another game. */

import { choicesFor, keepInStep } from "./settings-form.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("new-table"));
const update = keepInStep(form);

function carryChoices() {
  for (const link of document.querySelectorAll(".game-choice")) {
    if (!(link instanceof HTMLAnchorElement)) continue;
    const variant = new URLSearchParams(link.search).get("variant") ?? "";
    link.search = choicesFor(form, variant).toString();
  }
}

form.addEventListener("input", carryChoices);
form.addEventListener("change", carryChoices);
addEventListener("pageshow", () => {
  update();
  carryChoices();
});
carryChoices();
