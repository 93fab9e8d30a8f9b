/** One seat's marks. Each is sent by itself until it is stored, so two devices undo nothing of each other's. */

import { fetchInTime } from "../lib/requests.js";
import { recall, remember } from "../lib/tab-memory.js";
import { pageData } from "../table/page.js";

/**
 * @typedef {"has" | "has_not" | "maybe" | null} Kind
 * @typedef {{subject: string, holder: number, mark: Kind, move: number}} Mark
 */

/** As in games/notes/api.py. */
const MOST_AT_ONCE = 50;
const PATIENCE_MS = 8000;
const RETRY_MS = { first: 1000, longest: 15_000 };
/** Taps on one square that are this close together are one mark, even if a move comes between. */
const ONE_GO_MS = 1500;

/** It sends "change" when a mark or `failed` may have changed. */
export class Marks extends EventTarget {
  /** Whether the last try to reach the server came to nothing. */
  failed = false;
  /** Whether it would only fail again from this page, as after logging in from another. */
  refused = false;
  #address;
  #seat;
  #key;
  /** @type {Mark[]} */
  #stored = [];
  /** @type {Mark[]} */
  #unsent;
  /** @type {{mark: Mark, at: number} | null} */
  #last = null;
  /** @type {Promise<void> | null} */
  #syncing = null;
  #retry = { timer: 0, wait: RETRY_MS.first };

  /**
   * @param {string} table
   * @param {number} seat
   * @param {string} key Of the tab's memory.
   */
  constructor(table, seat, key) {
    super();
    this.#address = `/api/v1/tables/${table}/notes/`;
    this.#seat = seat;
    this.#key = key;
    this.#unsent = recall(key, []);
    addEventListener("online", () => this.failed && this.sync());
  }

  get unsaved() {
    return this.#unsent.length > 0;
  }

  /** @type {(subject: string, holder: number) => Kind} */
  at = (subject, holder) => this.#standing(subject, holder)?.mark ?? null;

  /**
   * @param {string} subject
   * @param {number} holder
   * @param {Kind} kind
   * @param {number} shown How many moves the player has seen.
   */
  set(subject, holder, kind, shown) {
    const [old, last, now] = [this.#standing(subject, holder), this.#last, performance.now()];
    const goesOn = last?.mark.subject === subject && last.mark.holder === holder && now - last.at < ONE_GO_MS;
    // Another device may be further on, and this mark must still replace its.
    const mark = { subject, holder, mark: kind, move: Math.max(old?.move ?? 0, goesOn ? 0 : shown) };
    this.#last = { mark, at: now };
    const kept = this.#unsent.filter((each) => each !== old || each.move !== mark.move);
    this.#keep([...kept, mark]);
    this.sync();
    this.dispatchEvent(new Event("change"));
  }

  /** Sends what is unsent, and learns what other devices have marked. It never fails. */
  sync() {
    return (this.#syncing ??= this.#exchange().finally(() => (this.#syncing = null)));
  }

  async #exchange() {
    clearTimeout(this.#retry.timer);
    do {
      const batch = this.#unsent.slice(0, MOST_AT_ONCE);
      const response = await this.#request(batch).catch(() => null);
      const notes = response?.status === 200 ? await response.json().catch(() => null) : null;
      this.failed = !notes && response?.status !== 204;
      this.refused = response !== null && !response.ok && response.status < 429;
      if (this.failed) {
        if (!this.refused) this.#tryLater();
      } else {
        // A shared device may have passed on, and is then sent the next player's notes or none.
        this.#stored = notes?.seat === this.#seat ? notes.marks : [...this.#stored, ...batch];
        this.#keep(this.#unsent.filter((mark) => !batch.includes(mark)));
        this.#retry.wait = RETRY_MS.first;
      }
      this.dispatchEvent(new Event("change"));
    } while (this.unsaved && !this.failed);
  }

  /** @param {Mark[]} marks */
  #request(marks) {
    if (marks.length === 0) return fetchInTime(this.#address, {}, PATIENCE_MS);
    const headers = { "Content-Type": "application/json", "X-CSRFToken": pageData("csrf") };
    const body = JSON.stringify({ seat: this.#seat, marks });
    return fetchInTime(this.#address, { method: "POST", headers, body, keepalive: true }, PATIENCE_MS);
  }

  #tryLater() {
    const { wait } = this.#retry;
    this.#retry = { timer: setTimeout(() => this.sync(), wait), wait: Math.min(2 * wait, RETRY_MS.longest) };
  }

  /** @param {Mark[]} unsent */
  #keep(unsent) {
    this.#unsent = unsent;
    remember(this.#key, this.unsaved ? unsent : null);
  }

  /**
   * @param {string} subject
   * @param {number} holder
   */
  #standing(subject, holder) {
    const here = [...this.#stored, ...this.#unsent].filter((m) => m.subject === subject && m.holder === holder);
    return here.sort((a, b) => a.move - b.move).at(-1);
  }
}
