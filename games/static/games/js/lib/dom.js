/** Making and updating elements. Strings are always text, never markup. */

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | EventListener>} [attributes]
 *   `true` is an attribute with no value, `false` and null are left out, `onclick` is a listener.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, leaving out the empty ones.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Refills an element only if what it shows has changed, so that a tap in progress, a screen
 * reader's place and the focus are all left alone. When it does refill, the focus returns to the
 * control with the same `data-key`.
 * @param {Element} parent
 * @param {unknown} inputs Everything that `draw` reads, as plain data.
 * @param {() => Child[]} draw
 */
export function redraw(parent, inputs, draw) {
  const signature = JSON.stringify(inputs);
  if (drawnFrom.get(parent) === signature) return;
  drawnFrom.set(parent, signature);
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  fill(parent, ...draw());
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Words for screen readers only.
 * @param {string} text
 */
export const spoken = (text) => el("span", { class: "visually-hidden" }, text);

/**
 * Hides from screen readers a picture whose meaning is given in words beside it.
 * @template {Element} Picture
 * @param {Picture} picture
 */
export function decoration(picture) {
  picture.setAttribute("aria-hidden", "true");
  return picture;
}
