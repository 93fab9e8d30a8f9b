/**
 * On every page, a tap presses only what the person can have meant. It is dropped if it is the
 * second half of a double tap and has landed on another control, or if its control came under the
 * finger too late to have been seen. No control needs to ask for this.
 */

const CONTROLS = "a[href], button, input, select, textarea, label, summary, dialog";
/** How long after deciding on a tap the finger lands. */
const REACTION_MS = 350;
const DOUBLE_TAP_MS = 500;
const FINGER_PX = 32;
const SLIP_PX = 8;
/** Two seconds of a page that changes at every frame, which outlasts a long press. */
const LAYOUTS_KEPT = 120;

/**
 * @typedef {object} Sighting A control, and its place in the layout, which scrolling leaves alone.
 * @property {HTMLElement} control
 * @property {string} meaning The same for a control that has been redrawn as it was.
 * @property {number} left
 * @property {number} top
 * @property {number} width
 * @property {number} height
 */

/** What could be pressed, and since when, oldest first. */
const layouts = [{ since: -Infinity, sightings: /** @type {Sighting[]} */ ([]) }];
let changed = false;
let mouseMovedAt = -Infinity;
/** @type {PointerEvent | null} */
let down = null;
/** @type {{x: number, y: number, until: number, pressed: Sighting | null} | null} */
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
  // A notice's button means what the notice says.
  const words = (control.closest("[role=status]") ?? control).textContent;
  const names = ["data-key", "href", "aria-label"].map((name) => control.getAttribute(name));
  const meaning = [control.closest("[id]")?.id, ...names, words].join("\n");
  return { control, meaning, left, top, width: control.offsetWidth, height: control.offsetHeight };
}

/** @type {(one: Sighting, other: Sighting) => boolean} */
const isSame = (one, other) => one.control === other.control || one.meaning === other.meaning;

function noteChange() {
  if (!changed) requestAnimationFrame(recordLayout);
  changed = true;
}

/** A change counts from the frame that shows it, which on a slow device is much later. */
function recordLayout() {
  if (!changed) return;
  const sheet = [...document.querySelectorAll("dialog[open]")].pop();
  const sightings = [sheet, ...(sheet ?? document).querySelectorAll(CONTROLS)].flatMap((control) =>
    control instanceof HTMLElement && control.offsetWidth ? sight(control) : [],
  );
  layouts.push({ since: performance.now(), sightings });
  if (layouts.length > LAYOUTS_KEPT) layouts.shift();
  changed = false;
}

/**
 * Whether the control was already at that spot when the person decided to press there.
 * @param {Sighting} now
 * @param {PointerEvent} press
 */
function wasSeen(now, { timeStamp, pointerType, clientX, clientY }) {
  // A mouse that has moved since is being aimed. A finger gives no such sign.
  const aimedAt = pointerType === "mouse" ? mouseMovedAt : -Infinity;
  const decidedAt = Math.max(timeStamp - REACTION_MS, aimedAt);
  const then = layouts.filter(({ since }) => since <= decidedAt).pop() ?? layouts[0];
  if (then === layouts[layouts.length - 1]) return true;
  const box = now.control.getBoundingClientRect();
  const x = now.left + Math.max(0, Math.min(clientX - box.left, now.width));
  const y = now.top + Math.max(0, Math.min(clientY - box.top, now.height));
  const within = (/** @type {number} */ offset, /** @type {number} */ size) =>
    offset >= -SLIP_PX && offset <= size + SLIP_PX;
  return then.sightings.some(
    (was) => isSame(was, now) && within(x - was.left, was.width) && within(y - was.top, was.height),
  );
}

/**
 * The tap that this one repeats, if any.
 * @param {PointerEvent} press
 * @param {MouseEvent} click
 */
function repeated({ timeStamp, pointerType, clientX, clientY }, click) {
  // A mouse counts its clicks. On an iPhone every click says that it is the first.
  if (!lastTap || (pointerType === "mouse" && click.detail < 2)) return null;
  const near = Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < FINGER_PX;
  return near && timeStamp < lastTap.until ? lastTap : null;
}

/** @param {MouseEvent} event A click, or the `mousedown` before it, which focuses and opens lists. */
function guard(event) {
  const [press, control] = [down, controlAt(event.target)];
  if (event.type === "click") down = null;
  // Keys, screen readers and scripts click with no pointer.
  if (!press || !control || event.detail === 0) return;
  recordLayout();
  const now = sight(control);
  const first = repeated(press, event);
  const meant = first ? first.pressed !== null && isSame(first.pressed, now) : wasSeen(now, press);
  if (!meant) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  // A dropped repeat does not start the wait again, or impatient taps would never get through.
  if (event.type !== "click" || (first && !meant)) return;
  const until = press.timeStamp + DOUBLE_TAP_MS;
  lastTap = { x: press.clientX, y: press.clientY, until, pressed: meant ? now : null };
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
addEventListener("pointerdown", (event) => (down = event), FIRST);
addEventListener("pointercancel", () => (down = null), FIRST);
addEventListener("mousedown", guard, FIRST);
addEventListener("click", guard, FIRST);
addEventListener("keydown", guardKey, FIRST);

const everything = { subtree: true, childList: true, attributes: true, characterData: true };
new MutationObserver(noteChange).observe(document.body, everything);
new ResizeObserver(noteChange).observe(document.body);
// A page that has just loaded is new too: the first half of a double tap may have asked for it.
noteChange();
