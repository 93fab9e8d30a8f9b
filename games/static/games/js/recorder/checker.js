/** Has the server check the newest sheet, one request at a time, for as long as that takes. */

import { check } from "./server.js";

/** @import { Sheet } from "./entries.js" */
/** @import { Checked } from "./types.js" */

const RETRY_MS = 3000;

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Checker {
  /** The last request got no answer. */
  unreachable = false;
  #onAnswer;
  /** @type {Sheet | null} */
  #sheet = null;
  /** @type {Awaited<ReturnType<typeof check>> & {sheet: Sheet} | null} */
  #last = null;
  #asking = false;
  #retry = 0;

  /** @param {() => void} onAnswer Or on the lack of one. */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
    addEventListener("online", () => this.#ask());
  }

  /** @param {Sheet | null} sheet */
  watch(sheet) {
    if (same(sheet, this.#sheet)) return;
    this.#sheet = sheet;
    this.#ask();
  }

  get isUpToDate() {
    return same(this.#sheet, this.#last?.sheet);
  }

  /** @returns {Checked | undefined} About the sheet exactly as it is. */
  get checked() {
    return this.isUpToDate ? this.#last?.answer : undefined;
  }

  /** @returns {Checked | undefined} About the sheet as it was before the newest entries or hands. */
  get earlier() {
    return this.#agreesUpTo(this.#last?.sheet.actions.length) ? this.#last?.answer : undefined;
  }

  /** It stands while the entries that it is about do, whatever has been added since. */
  get refused() {
    const refused = this.#last?.refused;
    if (this.isUpToDate) return refused;
    return refused?.action != null && !refused.at_end && this.#agreesUpTo(refused.action + 1) ? refused : undefined;
  }

  get badName() {
    return same(this.#sheet?.players, this.#last?.sheet.players) ? this.#last?.badName : undefined;
  }

  /** @param {number} [length] */
  #agreesUpTo(length) {
    const [now, then] = [this.#sheet, this.#last?.sheet].map((sheet) =>
      sheet && { ...sheet, actions: sheet.actions.slice(0, length), hands_at_end: null });
    return same(now, then);
  }

  async #ask() {
    const sheet = this.#sheet;
    if (!sheet || this.#asking || this.isUpToDate) return;
    clearTimeout(this.#retry);
    this.#asking = true;
    const reply = await check(sheet).catch(() => null);
    this.#asking = false;
    this.unreachable = !reply || reply.refused?.code === "rate_limited";
    if (reply && !this.unreachable) {
      this.#last = { ...reply, sheet };
      this.#ask();
    } else {
      this.#retry = setTimeout(() => this.#ask(), RETRY_MS);
    }
    this.#onAnswer();
  }
}
