/** One message as a banner: its words, its clock and its buttons. */

import { el } from "../lib/dom.js";
import { roughly } from "../lib/durations.js";
import { ngettext } from "../lib/messages.js";

/**
 * @typedef {object} Action A link, a posted form (with `fields`), or a function.
 * @property {string} label
 * @property {boolean} [primary]
 * @property {string} [url]
 * @property {Record<string, string>} [fields]
 * @property {() => unknown} [act]
 *
 * @typedef {object} Message
 * @property {string} id The same for as long as it is about the same thing.
 * @property {string} text
 * @property {keyof typeof URGENCY} kind
 * @property {Action[]} actions
 * @property {number | null} [until] Counted down, by this device's clock.
 * @property {boolean} [folded] It starts as if it had been put off.
 * @property {boolean} [brief] Its one button only dismisses it, so it needs no "Later".
 */

export const URGENCY = {
  /** A pointer for a first game. */
  tip: 0,
  /** How something that the person began is going. */
  status: 1,
  /** What has happened, until they dismiss it. */
  news: 2,
  /** Someone waits for their answer. */
  question: 3,
  /** The game on this page needs them. */
  game: 4,
  /** Another table waits for them. */
  seat: 5,
  /** This page has stopped working. */
  trouble: 6,
};

/** Time enough to notice that the thing which a finger was heading for has gone. */
export const SETTLING_MS = 900;

/** Past this many characters, a phone needs smaller type to keep a banner low. */
const LONG_TEXT = 110;

let drawn = 0;

/**
 * What a person has to read again if it changes. Words alone may change, as a count does.
 * @param {Message | undefined} message
 */
export const identityOf = (message) =>
  message ? JSON.stringify([message.id, message.actions]) : "";

export class Banner {
  #text = el("p", { class: "banner__text", id: `banner-${++drawn}` });
  // Hidden from the live region, which would otherwise read out every second.
  #clock = el("time", { class: "banner__clock", "aria-hidden": "true" });

  /**
   * @param {Message} message
   * @param {{more?: HTMLElement, later?: HTMLElement}} [tools] Buttons that are not answers to it.
   */
  constructor(message, { more, later } = {}) {
    this.message = message;
    const controls = message.actions.map((_, at) => this.#control(at));
    this.element = el(
      "div",
      { class: "banner", "data-kind": message.kind, "data-actions": controls.length },
      el("div", { class: "banner__words" }, this.#text, " ", this.#clock),
      more,
      controls.length > 0 && el("div", { class: "banner__actions" }, ...controls),
      later,
    );
    this.update(message);
  }

  /** @param {Message} message Of the same identity. */
  update(message) {
    this.message = message;
    write(this.#text, message.text);
    this.element.classList.toggle("banner--long", message.text.length > LONG_TEXT);
    write(this.#clock, timeLeft(message));
  }

  /** Shows its words at once, and its buttons when nobody can be aiming at what was there. */
  settle() {
    this.element.classList.add("is-settling");
    setTimeout(() => this.element.classList.remove("is-settling"), SETTLING_MS);
  }

  /** Keeps its room, with nothing to press, so that nothing moves up into its buttons' place. */
  retire() {
    this.element.classList.add("is-over");
  }

  /** @param {number} at */
  #control(at) {
    const { label, primary, url, fields } = this.message.actions[at];
    const attributes = {
      class: `button button--small ${primary ? "button--primary" : "button--on-felt"}`,
      "data-key": `${this.message.id} ${at}`,
      "aria-describedby": this.#text.id,
    };
    const onclick = () => this.message.actions[at].act?.();
    if (!url) return el("button", { ...attributes, type: "button", onclick }, label);
    if (!fields) return el("a", { ...attributes, href: url }, label);
    const next = el("input", { type: "hidden", name: "next" });
    // A replay changes its address as it plays.
    const onsubmit = () => (next.value = location.pathname + location.search);
    return el(
      "form",
      { method: "post", action: url, onsubmit },
      ...Object.entries(fields).map(([name, value]) => el("input", { type: "hidden", name, value })),
      next,
      el("button", attributes, label),
    );
  }
}

/** @param {Message} message */
export function timeLeft({ until }) {
  if (!until) return "";
  const seconds = Math.max(0, Math.ceil((until - Date.now()) / 1000));
  return roughly(seconds) || ngettext("%(count)s s", "%(count)s s", seconds);
}

/**
 * Leaves the same words alone, or a screen reader would say them again.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
