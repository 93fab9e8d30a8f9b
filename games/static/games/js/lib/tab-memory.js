/** What a tab remembers from page to page. With storage blocked, each page remembers for itself. */

/** @type {Map<string, unknown>} */
const onThisPage = new Map();

/**
 * @template Value
 * @param {string} key
 * @param {Value} otherwise
 * @returns {Value}
 */
export function recall(key, otherwise) {
  try {
    return onThisPage.get(key) ?? JSON.parse(sessionStorage.getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Plain data, or null to forget.
 */
export function remember(key, value) {
  try {
    if (value === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
    onThisPage.delete(key);
  } catch {
    onThisPage.set(key, value);
  }
}
