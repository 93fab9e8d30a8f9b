/** Asking the server to think. */

import { el } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { fetchInTime } from "../lib/requests.js";

const BUSY = 202;
const RETRY_MS = 1500;
const MOST_TRIES = 20;

/**
 * Fetches JSON, asking again while the server is busy. It throws a sentence to show.
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function fetchAnswer(url, options) {
  for (let tries = 1; ; tries += 1) {
    const response = await fetchInTime(url, options).catch(() => null);
    if (!response) throw new Error(gettext("The site could not be reached. Check your connection."));
    const body = await response.json().catch(() => null);
    if (body && response.status === 200) return body;
    if (response.status !== BUSY || tries === MOST_TRIES) {
      throw new Error(body?.detail ?? gettext("Something went wrong on our side."));
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * Runs one job at a time. Of those that arrive meanwhile only the newest runs, so that dragging
 * through a game asks one question and not a hundred.
 */
export class Latest {
  /** @type {((stale: () => boolean) => Promise<void>) | null} */
  #next = null;
  #running = false;

  /** @param {(stale: () => boolean) => Promise<void>} job `stale` says if a newer one waits. */
  async run(job) {
    this.#next = job;
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.#next) {
        const current = this.#next;
        this.#next = null;
        await current(() => this.#next !== null);
      }
    } finally {
      this.#running = false;
    }
  }
}

/**
 * Says why an answer did not come, and offers to ask again.
 * @param {unknown} error
 * @param {() => void} retry
 */
export function failure(error, retry) {
  const message = el("p", {}, error instanceof Error ? error.message : String(error));
  const button = el("button", { type: "button", class: "button", onclick: retry },
    gettext("Try again"));
  return el(
    "div",
    { class: "notice notice--warning stack stack--tight", role: "alert" },
    message,
    button,
  );
}
