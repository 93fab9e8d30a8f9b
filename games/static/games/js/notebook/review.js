/** In a game's review: each of the reader's marks, against where the cards were when it was made. */

import { icon } from "../board/icons.js";
import { illustrated } from "../board/prose.js";
import { nameOf } from "../board/sentences.js";
import { failure, fetchAnswer } from "../knowledge/requests.js";
import { el, fill, spoken } from "../lib/dom.js";
import { gettext, listOf, ngettext } from "../lib/messages.js";
import { moveLink } from "../replay/place.js";
import { markInWords } from "./words.js";

/** @import { Cast } from "../board/types.js" */
/** @import { Game, Guide } from "../replay/types.js" */
/** @import { Mark } from "./marks.js" */

/** @typedef {Mark & {held_by: number[], right: boolean | null}} Judged */

/** @type {(container: HTMLElement, game: Game, guide: Guide) => Promise<void>} */
export async function reviewNotes(container, game, guide) {
  try {
    /** @type {{notebooks: {seat: number, marks: Judged[]}[]}} */
    const { notebooks } = await fetchAnswer(container.dataset.url ?? "");
    const used = notebooks.filter(({ marks }) => marks.length > 0);
    fill(container, ...used.map(({ seat, marks }) => {
      // Those who shared a device each open their own.
      const title = used.length === 1 && seat === game.own_seat
        ? gettext("Your notes")
        : gettext("%(name)s’s notes", { name: nameOf(seat, game) });
      return el("details", { class: "disclosure notes-review" },
        el("summary", {}, el("span", {}, title, " ", el("small", {}, tally(marks)))),
        el("p", { class: "muted" }, gettext("Each mark is judged by where the cards were when it was made.")),
        el("ol", { class: "plain-list" }, ...marks.map((mark) => entry(mark, game, guide))));
    }));
  } catch (error) {
    fill(container, failure(error, () => reviewNotes(container, game, guide)));
  }
}

/** @param {Judged[]} marks A "maybe" is neither right nor wrong. */
function tally(marks) {
  const [right, wrong] = [true, false].map((is) => marks.filter((mark) => mark.right === is).length);
  if (right + wrong === 0) return "";
  return ngettext("%(count)s of %(all)s right", "%(count)s of %(all)s right", right, { all: right + wrong });
}

/** @type {(mark: Judged, game: Game, guide: Guide) => HTMLElement} */
function entry(mark, game, guide) {
  const link = moveLink(guide, mark.move);
  link.addEventListener("click", () => guide.showBoard());
  const verdict = mark.right !== null && el("span", { class: mark.right ? "good" : "bad" },
    icon(mark.right ? "tick" : "cross"), spoken(mark.right ? gettext("Right!") : gettext("Wrong!")));
  return el("li", {}, link,
    el("p", {}, ...illustrated((cast) => markInWords(mark, cast), game),
      !mark.right && el("small", {}, " ", truth(mark, game))),
    verdict);
}

/** @type {(mark: Judged, cast: Cast) => string} */
function truth({ held_by: seats }, cast) {
  if (seats.length === 0) return gettext("It was in nobody’s hand.");
  return gettext("Held by %(names)s.", { names: listOf(seats.map((seat) => nameOf(seat, cast))) });
}
