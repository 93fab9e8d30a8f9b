/** The claim sheet, for a scorer: who was named for each card and, if that was wrong, who had it. */

import { nameOf } from "../board/sentences.js";
import { el, fill } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { holderRows } from "../table/claim-steps.js";
import { button, byId, dialogById } from "../table/page.js";
import { team } from "./entries.js";

/** @import { Cast, Group } from "../board/types.js" */
/** @import { Claim, Holders } from "./types.js" */

const dialog = dialogById("claim-sheet");

export const closeClaim = () => dialog.close();

/**
 * Each card starts with whoever is likely, or else with the claimer, so only the rest need a tap.
 * @param {number} seat
 * @param {Group} group
 * @param {Cast} cast
 * @param {Record<"named" | "actual", Holders>} likely
 * @param {(claim: Claim) => void} enter
 */
export function openClaim(seat, group, cast, likely, enter) {
  const allies = team(seat, cast, true);
  const values = { name: nameOf(seat, cast), set: group.phrase };
  const main = { class: "button button--primary" };
  /** @type {(holder: (card: string) => number) => Holders} */
  const each = (holder) => Object.fromEntries(group.cards.map((card) => [card, holder(card)]));
  const holders = each((card) => (allies.includes(likely.named[card]) ? likely.named[card] : seat));

  /** @type {(title: string, help: string, chosen: Holders, seats: number[], ...actions: HTMLElement[]) => void} */
  function step(title, help, chosen, seats, ...actions) {
    byId("claim-title").textContent = title;
    fill(byId("claim-problem"));
    const rows = holderRows(group, chosen, seats, cast, (card, holder) => (chosen[card] = holder));
    fill(byId("claim-body"), el("p", { class: "muted small" }, help), rows);
    fill(byId("claim-actions"), ...actions);
    byId("claim-body").dataset.seats = String(seats.length);
    byId("claim-title").focus();
  }

  /** @param {Holders} [actual] */
  function finish(actual) {
    if (actual && group.cards.every((card) => actual[card] === holders[card])) {
      const same = gettext("That is just what was claimed. Mark a card that somebody else had.");
      return fill(byId("claim-problem"), el("p", { class: "notice notice--warning" }, same));
    }
    if (!dialog.open) return;
    dialog.close();
    enter({ type: "claim", seat, holders, actual });
  }

  const askNamed = () =>
    step(gettext("%(name)s claims %(set)s", values), gettext("Mark who was named for each card."), holders, allies,
      button("close", closeClaim, {}, gettext("Close")),
      button("wrong", askActual, {}, gettext("Wrong!")),
      button("right", () => finish(), main, gettext("Right!")));

  function askActual() {
    const actual = each((card) => likely.actual[card] ?? holders[card]);
    step(gettext("Who really had %(set)s?", values), gettext("Mark who showed each card."), actual, [...cast.players.keys()],
      button("back", askNamed, {}, gettext("Back")),
      button("done", () => finish(actual), main, gettext("Record it")));
  }

  dialog.showModal();
  askNamed();
}
