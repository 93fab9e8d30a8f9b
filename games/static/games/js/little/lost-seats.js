/** A lost seat is asked for and given back in the grown-ups' sheet, where no child can agree. */

import { el, redraw } from "../lib/dom.js";
import { lostSeatMessages } from "../table/lost-seats.js";
import { button, byId } from "../table/page.js";

/** @import { Action } from "../layers/banner.js" */
/** @import { Command, View } from "../table/types.js" */

/** @type {(view: View, command: Command) => void} */
export function offerLostSeats(view, command) {
  const messages = lostSeatMessages(view, command, () => offerLostSeats(view, command));
  byId("lost-seats").hidden = messages.length === 0;
  byId("gate-button").toggleAttribute("data-wanted", messages.some(({ kind }) => kind === "question"));
  redraw(byId("lost-seats"), messages, () =>
    messages.map(({ id, text, actions }) =>
      el("div", { class: "notice stack stack--tight" },
        el("p", {}, text),
        el("div", { class: "cluster" }, ...actions.map((action) => control(id, action))))));
}

/** @type {(id: string, action: Action) => HTMLElement} */
function control(id, { label, url, act, primary }) {
  const look = { class: primary ? "button button--primary" : "button" };
  if (url) return el("a", { ...look, href: url }, label);
  return button(`${id} ${label}`, () => act?.(), { ...look, "data-closes": true }, label);
}
