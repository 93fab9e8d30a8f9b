/** Keeps the counts of who is online, and the list of who waits, current. */

import { gettext, ngettext } from "../lib/messages.js";
import { listenToSite } from "../online/site-socket.js";

/**
 * @typedef {{variant: string, who: string, terms: string, friendly: boolean, needs_account: boolean}} Row
 * @typedef {{rows: Row[], people: number}} Waiting
 */

const list = /** @type {HTMLElement} */ (document.getElementById("who-waits"));

/** @param {{others: number, queues: Record<string, number>, waiting: Waiting}} counts */
function show({ others: seen, queues, waiting }) {
  const others = Math.max(seen, waiting.people); // Someone who waits may hide that they are online.
  for (const line of document.querySelectorAll("[data-online]")) {
    line.classList.toggle("has-people", others > 0);
    line.textContent = others
      ? ngettext("%(count)s other person is online", "%(count)s other people are online", others)
      : gettext("Nobody else is online just now");
  }
  for (const line of document.querySelectorAll("[data-waiting]")) {
    const count = queues[line.getAttribute("data-waiting") ?? ""];
    line.classList.toggle("has-people", count > 0);
    line.textContent = count
      ? ngettext("%(count)s waiting", "%(count)s waiting", count)
      : line.getAttribute("data-nobody");
  }
  list.hidden = waiting.rows.length === 0;
  for (const form of list.querySelectorAll("form")) {
    showRow(form, waiting.rows.find(({ variant }) => variant === form.dataset.variant));
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Row | undefined} row
 */
function showRow(form, row) {
  form.hidden = !row;
  if (!row) return;
  for (const part of /** @type {const} */ (["who", "terms"])) {
    const words = form.querySelector(`[data-${part}]`);
    if (words && words.textContent !== row[part]) words.textContent = row[part];
  }
  form.querySelector("[name=friendly]")?.setAttribute("value", row.friendly ? "yes" : "");
  form.querySelector("[data-needs-account]")?.toggleAttribute("hidden", !row.needs_account);
  const join = form.querySelector("button");
  if (join) join.hidden = join.disabled = row.needs_account;
}

show(JSON.parse(document.getElementById("online")?.textContent ?? ""));
listenToSite({ received: (message) => message.type === "online" && show(message) });
