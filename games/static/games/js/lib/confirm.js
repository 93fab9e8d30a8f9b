/** The sheet that asks before anything that cannot be undone. */

import { el } from "../lib/dom.js";
import { gettext } from "./messages.js";

/**
 * @typedef {object} Question
 * @property {string} title The question itself: "Resign this game?"
 * @property {string} text What follows from a yes.
 * @property {string} yes The label of the button that goes ahead.
 * @property {string} [no]
 * @property {AbortSignal} [signal] Withdraws the question, as a no, once it has stopped being true.
 */

/**
 * Whether the person said yes. Escape is a no, and so is asking while another question is open.
 * @param {Question} question
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes, no = gettext("Cancel"), signal }) {
  if (signal?.aborted || document.getElementById("confirm-sheet")) return Promise.resolve(false);
  const answer = (/** @type {string} */ value, /** @type {string} */ label) =>
    el("button", {
      type: "button",
      class: value === "yes" ? "button button--danger" : "button",
      "data-key": value,
      onclick: () => sheet.close(value),
    }, label);
  const sheet = el(
    "dialog",
    {
      class: "dialog dialog--sheet confirm",
      id: "confirm-sheet",
      role: "alertdialog",
      "aria-labelledby": "confirm-title",
      "aria-describedby": "confirm-text",
    },
    el("h2", { id: "confirm-title" }, title),
    el("p", { id: "confirm-text" }, text),
    // The first button takes the focus, so a stray Enter says no.
    el("div", { class: "dialog__actions" }, answer("no", no), answer("yes", yes)),
  );
  const withdraw = () => sheet.close();
  signal?.addEventListener("abort", withdraw);
  document.body.appendChild(sheet).showModal();
  return new Promise((resolve) => {
    sheet.addEventListener("close", () => {
      signal?.removeEventListener("abort", withdraw);
      sheet.remove();
      resolve(sheet.returnValue === "yes");
    });
  });
}
