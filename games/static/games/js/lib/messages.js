/**
 * Sentences in the reader's language. Pass each one whole, as a literal, with `%(name)s` for what
 * varies. Django's catalogue script supplies the translations; English needs none.
 */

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

const PLACEHOLDER = /%\((\w+)\)s/g;

/** @type {(sentence: string, values: Values) => string} */
const filled = (sentence, values) =>
  sentence.replace(PLACEHOLDER, (_, name) => String(values[name]));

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
export const listOf = (items, type = "conjunction") =>
  new Intl.ListFormat(document.documentElement.lang, { type }).format(items);
