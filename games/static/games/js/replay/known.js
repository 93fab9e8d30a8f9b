/** The "Could know" tab: the grid for the move and the viewpoint that are showing. */

import { el, fill } from "../lib/dom.js";
import { groupOf } from "../board/groups.js";
import { drawn } from "../board/prose.js";
import { nameOf } from "../board/sentences.js";
import { KnowledgeGrid } from "../knowledge/grid.js";
import { Latest, failure, fetchAnswer } from "../knowledge/requests.js";
import { gettext } from "../lib/messages.js";
import { storyOf } from "./frames.js";
import { moveLink } from "./place.js";
import { remarkBadge } from "./remarks.js";

/** @import { Cell } from "../knowledge/types.js" */
/** @import { Game, Guide, Place, Remark } from "./types.js" */

const ALL_DOWN = gettext("Every card is down. Go back a move or more.");

export class KnownPanel {
  #game;
  #guide;
  #container;
  #url;
  #grid = new KnowledgeGrid();
  #heading = el("div", { class: "known-heading" });
  #latest = new Latest();
  #asked = "";

  /**
   * @param {HTMLElement} container Its `data-url` is where to ask.
   * @param {Game} game
   * @param {Guide} guide
   */
  constructor(container, game, guide) {
    this.#game = game;
    this.#guide = guide;
    this.#container = container;
    this.#url = container.dataset.url ?? "";
    fill(this.#heading, el("p", { class: "muted" }, gettext("Working it out…")));
    container.append(this.#heading, this.#grid.element);
  }

  /**
   * With all hands open, it shows what the player on turn could know.
   * @param {Place} place
   * @param {Remark | null} remark About the next move. Its square is explained.
   */
  show(place, remark) {
    const { move, view } = place;
    const asked = `${move} ${view} ${remark?.text}`;
    if (this.#asked === asked) return;
    this.#asked = asked;
    const game = this.#game;
    const { position, events } = game.frames[move];
    const seat = view === "all" ? position.turn : view === "spectator" ? null : view;
    const url = `${this.#url}?move=${move}${seat === null ? "" : `&seat=${seat}`}`;
    const last = events[0].public;
    const story = storyOf(game, move, seat ?? "spectator");

    this.#container.setAttribute("aria-busy", "true");
    this.#latest.run(async (stale) => {
      try {
        const known = await fetchAnswer(url);
        if (stale()) return;
        fill(
          this.#heading,
          el("h2", {}, title(game, seat, move)),
          remark
            ? el(
                "div",
                { class: "remark" },
                el("p", {}, gettext("Move %(number)s:", { number: move + 1 }), " ",
                  remarkBadge(remark), " ", ...drawn(remark.parts, game)),
              )
            : el("p", { class: "muted small" }, ...(known.rows.length > 0 ? story : [ALL_DOWN])),
        );
        this.#grid.element.hidden = false;
        this.#grid.show(
          {
            known,
            cast: game,
            topic: last.type === "asked" ? groupOf(game.rules, last.wanted).id : null,
            reasons: (at) => fetchAnswer(`${url}&subject=${at.subject}&holder=${at.seat}`),
            reallyHolds: view === "all" ? (at) => this.#holds(move, at) : undefined,
            moveLink: (number) => moveLink(this.#guide, number),
          },
          remark?.cell,
        );
      } catch (error) {
        if (stale()) return;
        this.#asked = "";
        this.#grid.element.hidden = true;
        fill(
          this.#heading,
          failure(error, () => this.show(place, remark)),
        );
      }
      this.#container.removeAttribute("aria-busy");
    });
  }

  /** Has the next `show` draw afresh, whatever the reader has opened since the last. */
  forget() {
    this.#asked = "";
  }

  /**
   * @param {number} move
   * @param {Cell} cell
   */
  #holds(move, { subject, seat }) {
    const { rules, frames } = this.#game;
    const cards = subject in rules.cards ? [subject] : groupOf(rules, subject).cards;
    return cards.some((card) => frames[move].position.hands[seat]?.includes(card));
  }
}

/** @type {(game: Game, seat: number | null, move: number) => string} */
function title(game, seat, move) {
  if (seat === null) {
    if (move === 0) return gettext("What a spectator could know after the deal");
    return gettext("What a spectator could know after move %(move)s", { move });
  }
  const name = nameOf(seat, game);
  if (move === 0) return gettext("What %(name)s could know after the deal", { name });
  return gettext("What %(name)s could know after move %(move)s", { name, move });
}
