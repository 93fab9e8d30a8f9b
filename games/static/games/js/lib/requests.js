/** Requests that end. On a dead signal `fetch` does not fail: it waits, and so does its caller. */

/** Longer than the server thinks for the coach, or waits for a review. */
const PATIENCE_MS = 30_000;

/**
 * Settles as `promise` does, or fails once the time is up.
 * @template T
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
export function inTime(promise, patience = PATIENCE_MS) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("No answer came in time.")), patience);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * `fetch`, which fails unless the whole answer comes in time. It never sends anything again, since
 * a request that got no answer may still have been carried out.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function fetchInTime(address, options = {}, patience = PATIENCE_MS) {
  const request = new AbortController();
  const whole = async () => {
    const response = await fetch(address, { ...options, signal: request.signal });
    await response.clone().arrayBuffer();
    return response;
  };
  try {
    return await inTime(whole(), patience);
  } catch (error) {
    request.abort();
    throw error;
  }
}
