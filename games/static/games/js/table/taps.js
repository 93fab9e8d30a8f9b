/** Telling the second half of a double tap, which lands on whatever the first half brought up. */

const REPEAT_MS = 500;
const FINGER_PX = 24;

let last = { x: 0, y: 0, at: -Infinity };
let touchedAgain = false;

// On an iPhone every click says that it is the first, so the touches have to be compared.
addEventListener("pointerdown", ({ clientX: x, clientY: y, pointerType }) => {
  const at = performance.now();
  const near = Math.hypot(x - last.x, y - last.y) < FINGER_PX;
  touchedAgain = pointerType === "touch" && near && at - last.at < REPEAT_MS;
  last = { x, y, at };
});

/** @param {Event} click One that comes from a key has a `detail` of 0. */
export const isRepeat = (click) =>
  click instanceof MouseEvent && (click.detail > 1 || (click.detail === 1 && touchedAgain));
