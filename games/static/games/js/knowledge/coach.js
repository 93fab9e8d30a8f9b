/** The coach at a live table: the grid for your own seat, and a hint when you ask for one. */

import { drawn } from "../board/prose.js";
import { el, fill } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { pageData } from "../table/page.js";
import { castOf } from "../table/view.js";
import { KnowledgeGrid } from "./grid.js";
import { Latest, failure, fetchAnswer } from "./requests.js";

/** @import { View } from "../table/types.js" */
/** @import { Hint } from "./types.js" */

/** @param {HTMLElement} container */
export function mountCoach(container) {
  const grid = new KnowledgeGrid();
  const latest = new Latest();
  const advice = el("div", { class: "coach__hint", role: "status" });
  const hintButton = el(
    "button",
    { type: "button", class: "button button--small", onclick: showHint },
    gettext("Give me a hint"),
  );
  const note = el(
    "p",
    { class: "muted small" },
    gettext("A coached game stays out of your accuracy, lapses, memory and luck."),
  );
  const head = el("div", { class: "coach__head" }, hintButton, note);
  fill(container, el("div", { class: "coach" }, head, advice, grid.element));

  /** @type {View | null} */
  let current = null;

  /** @param {Record<string, string>} fields */
  function ask(fields = {}) {
    const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: pageData("csrf") });
    return fetchAnswer(`/tables/${pageData("table")}/coach/`, { method: "POST", body });
  }

  async function showHint() {
    const moves = current?.moves;
    fill(advice, el("p", { class: "muted" }, gettext("Thinking…")));
    try {
      /** @type {{hint: Hint | null}} */
      const { hint } = await ask({ hint: "yes" });
      if (!current || current.moves !== moves) return;
      const cast = castOf(current);
      const words = hint
        ? [el("b", {}, ...drawn(hint.parts.advice, cast)), " ", ...drawn(hint.parts.reason, cast)]
        : [gettext("There is nothing to do until your turn.")];
      fill(advice, el("p", { class: "notice" }, ...words));
      if (hint?.cell) grid.turnTo(hint.cell.subject);
    } catch (error) {
      fill(advice, failure(error, showHint));
    }
  }

  /** @param {View | null} view */
  function refresh(view) {
    if (!view) return;
    current = view;
    advice.replaceChildren();
    latest.run(async (stale) => {
      try {
        if (!current) return;
        const known = await ask();
        if (stale()) return;
        grid.show({
          known,
          cast: castOf(view),
          topic: view.rules.groups.find(({ cards }) => cards.includes(view.hand[0]))?.id,
          reasons: ({ subject, seat }) => ask({ subject, holder: String(seat) }),
        });
      } catch (error) {
        if (!stale())
          fill(
            advice,
            failure(error, () => refresh(current)),
          );
      }
    });
  }

  return { refresh, close: () => (current = null) };
}
