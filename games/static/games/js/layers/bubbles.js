/** Finding room for a speech bubble: beside its speaker, and over nothing that is being read. */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** How far from the seat it may be. The least is the length of the tail. */
const GAPS = [7, 15, 24];
/** How near to a corner the tail may be. */
const CORNER = 14;
const EDGE = 2;
const STEP = 4;
/** From the roomiest to the most cramped. */
const SIZES = ["full", "small", "narrow"];

/** @type {(one: Box, other: Box) => boolean} */
const meet = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/**
 * Whether there was room. If not, the words must be given some other way.
 * @param {HTMLElement} bubble Already in the layer that it may not leave.
 * @param {Element[]} speaker The parts of their seat. The tail points at the first.
 * @param {Element[]} keptClear
 */
export function placeBubble(bubble, speaker, keptClear) {
  const layer = /** @type {Element} */ (bubble.parentElement).getBoundingClientRect();
  const own = boxesOf(speaker);
  const obstacles = [...own, ...boxesOf(keptClear)];
  const isFree = (/** @type {Box} */ box) =>
    box.left >= layer.left + EDGE && box.right <= layer.right - EDGE &&
    box.top >= layer.top + EDGE && box.bottom <= layer.bottom - EDGE &&
    !obstacles.some((obstacle) => meet(box, obstacle));
  for (const size of own.length > 0 ? SIZES : []) {
    bubble.dataset.size = size;
    const { offsetWidth: width, offsetHeight: height } = bubble;
    const place = GAPS.flatMap((gap) => [...placesBy(own, width, height, gap)]).find(isFree);
    if (!place) continue;
    bubble.dataset.side = place.side;
    bubble.style.left = `${place.left - layer.left}px`;
    bubble.style.top = `${place.top - layer.top}px`;
    bubble.style.setProperty("--tail", `${place.tail}px`);
    return true;
  }
  return false;
}

/** @param {Element[]} elements */
const boxesOf = (elements) =>
  elements.map((element) => element.getBoundingClientRect()).filter((box) => box.width && box.height);

/**
 * Every place from which the tail reaches the speaker, the best first.
 * @param {DOMRect[]} parts
 * @param {number} width
 * @param {number} height
 * @param {number} gap
 */
function* placesBy(parts, width, height, gap) {
  const [face] = parts;
  const [x, y] = [face.left + face.width / 2, face.top + face.height / 2];
  /** @type {(side: string, left: number, top: number, tail: number) => Box & {side: string, tail: number}} */
  const at = (side, left, top, tail) => ({ side, tail, left, top, right: left + width, bottom: top + height });
  for (const tail of tails(width)) yield at("above", x - tail, face.top - gap - height, tail);
  const foot = Math.max(...parts.map(({ bottom }) => bottom));
  for (const tail of tails(width)) yield at("below", x - tail, foot + gap, tail);
  const [start, end] = [Math.min(...parts.map(({ left }) => left)), Math.max(...parts.map(({ right }) => right))];
  for (const tail of tails(height)) {
    yield at("right", end + gap, y - tail, tail);
    yield at("left", start - gap - width, y - tail, tail);
  }
}

/** @param {number} length Of the side that has the tail. */
function* tails(length) {
  yield length / 2;
  for (let aside = STEP; aside <= length / 2 - CORNER; aside += STEP) {
    yield length / 2 - aside;
    yield length / 2 + aside;
  }
}
