/** What follows an answer: right or wrong, the proof, and the day's result to share. */

import { cardElement } from "../cards.js";
import { decoration, el, fill } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/messages.js";
import { byId, dialogById, pageData, warn } from "../table/page.js";

/** @import { Rules } from "../board/types.js" */
/** @import { Daily, Puzzle, Step, Verdict } from "./types.js" */

/** @param {number} days */
const streakOf = (days) => ngettext("Streak: %(count)s day", "Streak: %(count)s days", days);

/**
 * @param {Verdict} verdict
 * @param {Puzzle} puzzle
 * @param {boolean} [earlier] The answer was given on an earlier visit.
 */
export function showVerdict({ correct, steps, why_not, rating, daily, game }, { kind, question, view }, earlier) {
  const [right, wrong] = earlier
    ? [gettext("You have solved this one"), gettext("You missed this one")]
    : [gettext("That’s right!"), gettext("Not this time")];
  const title = correct ? right : wrong;
  byId("verdict-title").textContent = byId("ending-title").textContent = title;
  byId("verdict-title").className = correct ? "good" : "bad";
  // The proof of a move that was dictated only says what came of it.
  const told = kind === "lesson" && !correct ? [{ move: null, text: question, cards: [] }] : steps;
  fill(byId("proof"),
    ...why_not.map((step) => line(step, view.rules, "is-wrong")),
    why_not.length > 0 && el("li", {}, el("h3", {}, gettext("What to do instead"))),
    ...told.map((step) => line(step, view.rules)),
  );
  fill(byId("standing"),
    rating && el("span", { class: "badge badge--accent" },
      gettext("Your puzzle rating: %(before)s → %(after)s", rating)),
    daily && daily.streak > 0 && el("span", { class: "badge badge--good" }, streakOf(daily.streak)),
  );
  for (const part of document.querySelectorAll(correct ? "[data-if-right]" : "[data-if-wrong]")) {
    part.removeAttribute("hidden");
  }
  const link = /** @type {HTMLAnchorElement} */ (byId("game-link"));
  link.hidden = game === null;
  link.href = new URL(`${game}/?move=${view.moves}&view=${view.seat}`, link.href).href;
  byId("share-button").hidden = daily === null;
  byId("share-button").onclick = () => daily && share(daily, daily.correct ?? correct);
  byId("dock").hidden = true;
  byId("ending").hidden = false;
  byId("ending-title").focus();
  dialogById("verdict-sheet").showModal();
}

/**
 * @param {Step} step
 * @param {Rules} rules
 * @param {string} [look]
 */
function line({ move, text, cards }, rules, look) {
  const number = move !== null &&
    el("span", { class: "badge" }, gettext("Move %(number)s", { number: move }));
  const fan = el("span", { class: "card-fan" }, ...cards.map((card) => cardElement(card, rules)));
  return el("li", { class: look }, el("p", {}, number, text), decoration(fan));
}

/**
 * It tells nothing of the answer.
 * @param {Daily} daily
 * @param {boolean} solved
 */
async function share({ day, streak }, solved) {
  const text = [
    solved
      ? gettext("🐟 I solved the daily puzzle of %(day)s.", { day })
      : gettext("🎣 The daily puzzle of %(day)s got away from me.", { day }),
    streak > 0 && streakOf(streak),
    new URL(pageData("ownUrl"), location.href).href,
  ].filter(Boolean).join("\n");
  try {
    if (navigator.share) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    warn(gettext("Your result is copied. Paste it anywhere."));
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    // A site on plain HTTP may neither share nor copy.
    const copy = el("textarea", { readonly: true, rows: 3, "aria-label": gettext("Your result") }, text);
    fill(byId("standing"), copy);
    copy.select();
  }
}
