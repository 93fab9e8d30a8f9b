/** Buttons laid over the board, so that cards and players can be tapped where they are. */

import { el } from "../lib/dom.js";
import { nameOf } from "../board/sentences.js";
import { gettext, listOf } from "../lib/messages.js";
import { heldLabel } from "./choices.js";

/** @import { Board } from "../board/board.js" */
/** @import { Asking } from "./asking.js" */
/** @import { View } from "./types.js" */

export class Handles {
  #groups;
  #seats;

  /**
   * @param {Board} board
   * @param {View} view
   * @param {(id: string) => void} onGroup
   * @param {(seat: number) => void} onSeat
   */
  constructor(board, { rules, counts }, onGroup, onSeat) {
    const handle = { type: "button", class: "handle" };
    this.#groups = rules.groups.map((group) => ({
      group,
      button: board.groupElement(group.id).appendChild(
        el("button", { ...handle, onclick: () => onGroup(group.id) }),
      ),
    }));
    // The keyboard reaches the same players in the dock, so it need not stop at these.
    this.#seats = counts.map((_, seat) =>
      board.seatElement(seat).appendChild(
        el("button", { ...handle, tabindex: -1, hidden: true, onclick: () => onSeat(seat) }),
      ),
    );
  }

  /**
   * @param {View} view
   * @param {Asking | null} asking Null while no ask can be made or prepared.
   * @param {boolean} choosing Whether a tap on a player is part of one.
   */
  draw({ rules, hand, players }, asking, choosing) {
    const open = asking?.groups ?? [];
    for (const { group, button } of this.#groups) {
      const held = group.cards.filter((card) => hand.includes(card));
      const names = listOf(held.map((card) => rules.cards[card].name));
      const chosen = asking?.group === group.id;
      button.setAttribute("aria-label", heldLabel(group, names));
      button.setAttribute("aria-pressed", String(chosen));
      // Not `disabled`: the focus rests on these between turns.
      button.setAttribute("aria-disabled", String(!open.some(({ id }) => id === group.id)));
      button.parentElement?.classList.toggle("is-chosen", chosen);
    }
    this.#seats.forEach((button, seat) => {
      button.hidden = !(choosing && asking?.offer?.targets.includes(seat));
      const name = nameOf(seat, { players });
      button.setAttribute("aria-label", gettext("Choose %(name)s", { name }));
      button.setAttribute("aria-pressed", String(asking?.target === seat));
      button.classList.toggle("is-next", Boolean(asking?.wanted));
    });
  }

  /**
   * Where the focus belongs in the hand: on this group if it is held, or else on the first.
   * @param {string | null} id
   */
  restingPlace(id) {
    const held = this.#groups.filter(({ button }) => button.offsetParent !== null);
    return (held.find(({ group }) => group.id === id) ?? held[0])?.button;
  }
}
