/** The one thing that a review gives a player to work on. */

import { el } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/messages.js";

/** @import { ReviewedPlayer } from "./types.js" */

/**
 * @param {ReviewedPlayer} player
 * @param {(move: number) => Node} [linkTo] The costliest of the lapses. Without it, all is on one line.
 */
export function workElement({ asks, lapses, work_on: work }, linkTo) {
  if (!lapses || (asks === 0 && !work)) return null;
  if (!work) return el("p", { class: "work-on" }, gettext("Nothing to work on: the review found no lapse."));
  const count = ngettext("%(count)s lapse", "%(count)s lapses", work.count);
  const title = el("b", {}, linkTo ? work.title : el("a", { href: work.lesson }, work.title));
  const line = [gettext("One thing to work on:"), " ", title, ` (${count})`];
  if (!linkTo) return el("p", { class: "work-on" }, ...line);
  return el(
    "div",
    { class: "work-on" },
    el("p", {}, ...line, " · ", linkTo(work.move)),
    el("p", { class: "cluster" },
      el("a", { class: "button button--small", href: work.lesson }, gettext("Take the lesson")),
      el("a", { class: "button button--small", href: work.drills }, gettext("Do drills"))),
  );
}
