/** Narrowing the log to one group's moves, one player's, or both. It only ever hides entries. */

import { groupLabel } from "../board/groups.js";
import { seatName } from "../board/names.js";
import { capitalised } from "../board/sentences.js";
import { el, redraw } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/messages.js";
import { announce, button, byId } from "./page.js";
import { castOf } from "./view.js";

/** @import { Board } from "../board/board.js" */
/** @import { Group } from "../board/types.js" */
/** @import { View } from "./types.js" */

/** @type {Record<"group" | "seat", string | null>} */
let chosen = { group: null, seat: null };
/** @type {number | null} */
let reader = null;

/**
 * @param {Group} group
 * @param {() => void} choose
 */
export function groupChip(group, choose) {
  const name = capitalised(group.name);
  const attributes = { class: "chip chip--group", value: group.id, "aria-label": name, title: name };
  return button(`chip-${group.id}`, choose, attributes, groupLabel(group));
}

/** @param {View} view What one player was following is not for the next to see. */
export function resetFilter({ seat }) {
  if (seat !== reader) chosen = { group: null, seat: null };
  reader = seat;
}

/** @param {View} view */
export function drawFilter(view) {
  const cast = castOf(view);
  const { groups, sides, teams } = view.rules;
  reader = view.seat;
  byId("log").classList.toggle("is-short", view.history !== "full");
  if (view.history !== "full") return;
  redraw(byId("log-filter"), [view.seat, view.players.map((player) => player?.name)], () => {
    const seats = sides.map((side, seat) => {
      const attributes = { class: "chip named-player", value: String(seat), "data-side": teams && String(side) };
      return button(`chip-seat-${seat}`, () => toggle("seat", String(seat)), attributes, seatName(seat, cast));
    });
    const rows = [
      el("div", { class: "chips", role: "group", "data-by": "group", "aria-label": gettext("Only the asks for") },
        ...groups.map((group) => groupChip(group, () => toggle("group", group.id)))),
      el("div", { class: "chips", role: "group", "data-by": "seat", "aria-label": gettext("Only the asks by or of") },
        ...seats),
    ];
    if (teams) return rows;
    // The children's games keep them folded away.
    const fold = el("details", { class: "disclosure" }, el("summary", {}, gettext("Find asks")), ...rows);
    fold.addEventListener("toggle", () => {
      if (!fold.open) chosen = { group: null, seat: null };
      applyFilter();
    });
    fold.open = Boolean(chosen.group ?? chosen.seat);
    return [fold];
  });
}

/** @returns {number} How many entries are left in sight. */
export function applyFilter() {
  const { group, seat } = chosen;
  const entries = [...byId("log").querySelectorAll("li")];
  for (const entry of entries) {
    const theirs = !seat || entry.dataset.seats?.split(" ").includes(seat);
    entry.toggleAttribute("hidden", !theirs || (group !== null && entry.dataset.group !== group));
  }
  for (const by of /** @type {const} */ (["group", "seat"])) {
    for (const chip of byId("log-filter").querySelectorAll(`[data-by="${by}"] button`)) {
      chip.setAttribute("aria-pressed", String(chip.getAttribute("value") === chosen[by]));
    }
  }
  const count = entries.filter((entry) => !entry.hidden).length;
  byId("log").classList.toggle("is-filtered", Boolean(group ?? seat));
  byId("log-none").hidden = count > 0 || entries.length === 0;
  return count;
}

/** @type {(by: "group" | "seat", value: string) => void} */
function toggle(by, value) {
  chosen[by] = chosen[by] === value ? null : value;
  const count = applyFilter();
  const shown = ngettext("%(count)s move shown.", "%(count)s moves shown.", count);
  announce(chosen.group ?? chosen.seat ? shown : gettext("All moves shown."));
}

/**
 * In a team game, a tap on a seat shows its asks. The keyboard has the same players in the log.
 * @param {Board} board
 * @param {View} view
 * @param {() => void} showLog
 */
export function filterBySeats(board, { rules, history }, showLog) {
  if (!rules.teams || history !== "full") return;
  for (const seat of rules.sides.keys()) {
    const onclick = () => {
      if (!byId("log").offsetParent) {
        chosen = { group: null, seat: null };
        showLog();
      }
      toggle("seat", String(seat));
    };
    const attributes = { type: "button", class: "seat__asks", tabindex: -1, "aria-hidden": "true", onclick };
    board.seatElement(seat).append(el("button", attributes));
  }
}
