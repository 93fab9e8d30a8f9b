/**
 * On every page, a tap presses only what the person can have meant. It is dropped if it is the
 * second half of a double tap and has landed on another control, or if the page put its control
 * under the finger too late to have been seen. What people move themselves, by scrolling, zooming,
 * turning the screen or closing the keyboard, never counts against them. No control asks for this.
 */

import { topSheet } from "./layers/sheets.js";

const CONTROLS = "a[href], button, input, select, textarea, label, summary, dialog";
/** Each can show or move controls through the stylesheets alone, with no change to the document. */
const RESTYLING = ["change", "input", "focusin", "focusout", "toggle", "load", "transitionend"];
/** How long after deciding on a tap the finger lands. */
const REACTION_MS = 350;
const DOUBLE_TAP_MS = 500;
/** A click that comes later than this after the finger was lifted is not that finger's. */
const CLICK_MS = 1000;
const AT_REST_MS = 100;
const FINGER_PX = 32;
const SLIP_PX = 8;
/** Two seconds of a page that changes at every frame, which outlasts a long press. */
const LAYOUTS_KEPT = 120;

/**
 * @typedef {object} Sighting A control, and its place in the layout.
 * @property {HTMLElement} control
 * @property {string} meaning The same for a control that has been redrawn as it was.
 * @property {number} left
 * @property {number} top
 * @property {number} width
 * @property {number} height
 *
 * @typedef {object} Press
 * @property {PointerEvent} down
 * @property {number} liftedAt
 * @property {{sighting: Sighting, meant: boolean} | null} verdict
 */

/** What could be pressed, and since when, oldest first. */
const layouts = [{ since: -Infinity, sightings: /** @type {Sighting[]} */ ([]) }];
/** @type {WeakMap<Node, number>} When each thing was last scrolled, or the document resized. */
const movedAt = new WeakMap();
let changed = false;
let resting = 0;
let mouseMovedAt = -Infinity;
/** @type {Press | null} */
let press = null;
/** @type {{down: PointerEvent, layoutSince: number, pressed: Sighting | null} | null} */
let lastTap = null;
/** @type {EventTarget | null} */
let enteredOn = null;

/** @param {EventTarget | null} target */
function controlAt(target) {
  const control = target instanceof Element && (target.closest("label") ?? target.closest(CONTROLS));
  return control instanceof HTMLElement ? control : null;
}

/**
 * @param {HTMLElement} control
 * @returns {Sighting}
 */
function sight(control) {
  let [left, top] = [0, 0];
  for (let box = /** @type {Element | null} */ (control); box instanceof HTMLElement; ) {
    left += box.offsetLeft;
    top += box.offsetTop;
    box = box.offsetParent;
  }
  const { offsetWidth: width, offsetHeight: height } = control;
  return { control, meaning: meaningOf(control), left, top, width, height };
}

/** @param {HTMLElement} control */
function meaningOf(control) {
  const [address, key] = [control.getAttribute("href"), control.getAttribute("data-key")];
  if (address) return address;
  const words = `${control.getAttribute("aria-label")} ${control.textContent}`;
  const sends = [control.closest("form")?.getAttribute("action"), control.getAttribute("value")];
  // A key says which control it is, so a count in its words may change.
  const said = key ? words.replace(/\d+/g, "") : words;
  return [control.closest("[id]")?.id, key, ...sends, said].join("\n");
}

/** @type {(one: Sighting, other: Sighting) => boolean} */
const isSame = (one, other) => one.control === other.control || one.meaning === other.meaning;

function noteChange() {
  if (!changed) requestAnimationFrame(() => recordLayout());
  changed = true;
}

/** A change counts from the frame that shows it, which on a slow device is much later. */
function recordLayout(since = performance.now()) {
  if (!changed) return;
  const sheet = topSheet();
  const sightings = [sheet, ...(sheet ?? document).querySelectorAll(CONTROLS)].flatMap((control) =>
    control instanceof HTMLElement && control.offsetWidth ? sight(control) : [],
  );
  layouts.push({ since, sightings });
  if (layouts.length > LAYOUTS_KEPT) layouts.shift();
  changed = false;
}

/** @param {Event} event Of scrolling or resizing, which moves whatever is sticky or fixed. */
function noteMovement({ target }) {
  movedAt.set(target instanceof Node ? target : document, performance.now());
  clearTimeout(resting);
  resting = setTimeout(noteChange, AT_REST_MS);
}

/**
 * @param {Node | null} node
 * @param {number} time
 * @returns {boolean}
 */
const hasMovedSince = (node, time) =>
  node !== null && ((movedAt.get(node) ?? -Infinity) > time || hasMovedSince(node.parentNode, time));

/**
 * Whether the control was already under this finger at that time.
 * @param {Sighting} now
 * @param {PointerEvent} down
 * @param {number} time
 */
function wasThere(now, { clientX, clientY }, time) {
  const then = layouts.filter(({ since }) => since <= time).pop() ?? layouts[0];
  if (then === layouts[layouts.length - 1]) return true;
  const earlier = then.sightings.filter((was) => isSame(was, now));
  // Places from before a scroll or a resize say nothing about where it was seen.
  if (hasMovedSince(now.control, then.since)) return earlier.length > 0;
  const box = now.control.getBoundingClientRect();
  const x = now.left + Math.max(0, Math.min(clientX - box.left, now.width));
  const y = now.top + Math.max(0, Math.min(clientY - box.top, now.height));
  const within = (/** @type {number} */ offset, /** @type {number} */ size) =>
    offset >= -SLIP_PX && offset <= size + SLIP_PX;
  return earlier.some((was) => within(x - was.left, was.width) && within(y - was.top, was.height));
}

/**
 * The tap that this one repeats, if any.
 * @param {PointerEvent} down
 * @param {MouseEvent} click
 */
function repeated({ timeStamp, pointerType, clientX, clientY }, click) {
  // A mouse counts its clicks. On an iPhone every click says that it is the first.
  if (!lastTap || (pointerType === "mouse" && click.detail < 2)) return null;
  const first = lastTap.down;
  const apart = Math.hypot(clientX - first.clientX, clientY - first.clientY);
  const near = apart * (visualViewport?.scale ?? 1) < FINGER_PX;
  return near && timeStamp < first.timeStamp + DOUBLE_TAP_MS ? lastTap : null;
}

/**
 * @param {Sighting} now
 * @param {PointerEvent} down
 * @param {typeof lastTap} first
 */
function isMeant(now, down, first) {
  if (first) {
    // People tick neighbouring boxes quickly, and a tick can be taken back.
    const ticks = now.control.matches("label, input") && wasThere(now, down, first.layoutSince);
    return first.pressed !== null && (isSame(first.pressed, now) || ticks);
  }
  // A mouse that has moved since is being aimed. A finger gives no such sign.
  const aimedAt = down.pointerType === "mouse" ? mouseMovedAt : -Infinity;
  return wasThere(now, down, Math.max(down.timeStamp - REACTION_MS, aimedAt));
}

/** @param {MouseEvent} event A click, or the `mousedown` before it, which focuses and opens lists. */
function guard(event) {
  const [current, control] = [press, controlAt(event.target)];
  if (event.type === "click") press = null;
  // Keys, screen readers and scripts click with no pointer.
  if (!current || !control || event.detail === 0 || event.timeStamp > current.liftedAt + CLICK_MS) return;
  recordLayout();
  const [now, first] = [sight(control), repeated(current.down, event)];
  // Judged once: the press itself may move its control, as when a field loses the focus.
  if (!current.verdict || !isSame(current.verdict.sighting, now)) {
    current.verdict = { sighting: now, meant: isMeant(now, current.down, first) };
  }
  const { meant } = current.verdict;
  if (!meant) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  // A dropped repeat does not start the wait again, or impatient taps would never get through.
  if (event.type !== "click" || (first && !meant)) return;
  const layoutSince = layouts[layouts.length - 1].since;
  lastTap = { down: current.down, layoutSince, pressed: meant ? now : null };
}

/** @param {KeyboardEvent} event Enter, held down, would press each control that the focus moves to. */
function guardKey(event) {
  if (event.key !== "Enter") return;
  if (!event.repeat) enteredOn = event.target;
  else if (event.target !== enteredOn) event.preventDefault();
}

const FIRST = { capture: true };
addEventListener("pointermove", ({ pointerType, timeStamp, buttons }) => {
  if (pointerType !== "mouse" || buttons) return;
  recordLayout();
  mouseMovedAt = Math.max(timeStamp, layouts[layouts.length - 1].since);
}, FIRST);
addEventListener("pointerdown", (down) => (press = { down, liftedAt: Infinity, verdict: null }), FIRST);
addEventListener("pointerup", ({ timeStamp }) => press && (press.liftedAt = timeStamp), FIRST);
addEventListener("pointercancel", () => (press = null), FIRST);
addEventListener("mousedown", guard, FIRST);
addEventListener("click", guard, FIRST);
addEventListener("keydown", guardKey, FIRST);

addEventListener("scroll", noteMovement, { capture: true, passive: true });
for (const view of [window, visualViewport]) view?.addEventListener("resize", noteMovement);
for (const type of RESTYLING) document.addEventListener(type, noteChange, FIRST);
const everything = { subtree: true, childList: true, attributes: true, characterData: true };
new MutationObserver(noteChange).observe(document.documentElement, everything);
new ResizeObserver(noteChange).observe(document.body);

// A page that has just loaded is new too: the first half of a double tap may have asked for it.
// On a slow line, though, it was in view long before this script came.
noteChange();
const [painted] = performance.getEntriesByName("first-contentful-paint");
if (painted) recordLayout(painted.startTime);
