/**
 * Sentences in the reader's language. Pass each one whole, as a literal, with `%(name)s` for what
 * varies, and never from inside a template literal, where it would not be extracted. Django's
 * catalogue script supplies the translations; English needs none.
 */

import { el } from "./dom.js";

/** @typedef {Record<string, string | number>} Values */

/**
 * @type {{
 *   gettext: (message: string) => string,
 *   pgettext: (context: string, message: string) => string,
 *   ngettext: (one: string, many: string, count: number) => string,
 * }}
 */
const catalogue = Reflect.get(globalThis, "django") ?? {
  gettext: (message) => message,
  pgettext: (_, message) => message,
  ngettext: (one, many, count) => (count === 1 ? one : many),
};

const { lang } = document.documentElement;
/** The site's English is British, with no comma before the "and" of a list. */
const LOCALE = lang === "en" ? "en-GB" : lang;
const PLACEHOLDER = /%\((\w+)\)s/g;
const PLACEHOLDER_OR_BOLD = /%\((\w+)\)s|<b>(.*?)<\/b>/;
/** As in games/common/euphony.py. Browsers have this rule, but miss "Íñigo" and "Óscar". */
const SPANISH = /** @type {const} */ ({
  conjunction: [" y ", " e ", /^([ií]|h[ií](?![aeoáéó])|y(?![aeiouáéíóú])\p{L})/iu],
  disjunction: [" o ", " u ", /^(h?[oó]|8|11(?!\d))/i],
});

/** @type {(sentence: string, values: Values) => string} */
export const filled = (sentence, values) =>
  sentence.replace(PLACEHOLDER, (placeholder, name) => String(values[name] ?? placeholder));

/** @type {(message: string, values?: Values) => string} */
export const gettext = (message, values = {}) => filled(catalogue.gettext(message), values);

/** @type {(context: string, message: string, values?: Values) => string} */
export const pgettext = (context, message, values = {}) =>
  filled(catalogue.pgettext(context, message), values);

/**
 * `%(count)s` is filled in without being among the values.
 * @type {(one: string, many: string, count: number, values?: Values) => string}
 */
export const ngettext = (one, many, count, values = {}) =>
  filled(catalogue.ngettext(one, many, count), { count, ...values });

/**
 * "Ann, Ben and Cy", or with `"disjunction"`, "Ann, Ben or Cy".
 * @type {(items: string[], type?: "conjunction" | "disjunction") => string}
 */
export function listOf(items, type = "conjunction") {
  const parts = new Intl.ListFormat(LOCALE, { type }).formatToParts(items).map(({ value }) => value);
  if (lang === "es" && items.length > 1) {
    const [usual, other, sound] = SPANISH[type];
    const word = items[items.length - 1].replace(/^[^\p{L}\p{N}]+/u, "");
    parts[parts.length - 2] = sound.test(word) ? other : usual;
  }
  return parts.join("");
}

/** @type {(value: number, options?: Intl.NumberFormatOptions) => string} */
export const formatNumber = (value, options) => value.toLocaleString(LOCALE, options);

/**
 * The pieces of a sentence that has elements in it, or words between `<b>` and `</b>`.
 * @param {string} sentence Translated, with its placeholders still unfilled.
 * @param {Record<string, Node | string>} values
 */
export const withElements = (sentence, values) =>
  sentence.split(PLACEHOLDER_OR_BOLD).map((piece, at) => {
    if (at % 3 === 0 || !piece) return piece;
    return at % 3 === 1 ? values[piece] : el("b", {}, piece);
  });
