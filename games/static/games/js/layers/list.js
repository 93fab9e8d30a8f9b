/** The sheet of all messages. While it is open no row moves: new ones go last, and old ones fade. */

import { el } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { Banner, identityOf } from "./banner.js";

/** @import { Message } from "./banner.js" */

export class MessageList {
  /** @type {Map<string, Banner>} */
  #rows = new Map();
  #list = el("ul", { class: "plain-list" });
  sheet = el(
    "dialog",
    { class: "dialog all-messages", id: "messages-sheet", "aria-labelledby": "messages-title" },
    el(
      "div",
      { class: "all-messages__head" },
      el("h2", { id: "messages-title" }, gettext("Messages")),
      el("button", { type: "button", class: "button button--small", "data-closes": true }, gettext("Close")),
    ),
    this.#list,
  );

  /** @param {Message[]} messages */
  constructor(messages) {
    this.update(messages);
    this.sheet.addEventListener("close", () => this.sheet.remove());
    this.sheet.addEventListener("click", ({ target }) => {
      // An answer, or the backdrop. A form must still be in the page when it is sent.
      const answer = target instanceof Element && target.closest(".banner [type=button]");
      if (answer || target === this.sheet) this.sheet.close();
    });
    document.body.appendChild(this.sheet).showModal();
  }

  /** @param {Message[]} messages */
  update(messages) {
    const current = new Map(messages.map((message) => [identityOf(message), message]));
    for (const [identity, row] of this.#rows) {
      if (current.has(identity)) continue;
      row.retire();
      this.#rows.delete(identity);
    }
    for (const [identity, message] of current) {
      const row = this.#rows.get(identity) ?? this.#add(message);
      this.#rows.set(identity, row);
      row.update(message);
    }
  }

  /** @param {Message} message */
  #add(message) {
    const row = new Banner(message);
    if (this.sheet.open) row.settle();
    this.#list.append(el("li", {}, row.element));
    return row;
  }
}
