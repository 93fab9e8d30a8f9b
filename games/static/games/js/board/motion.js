/** Things that move over the board: speech bubbles and flying cards. Transform and opacity only. */

import { cardElement } from "../cards.js";
import { placeBubble } from "../layers/bubbles.js";
import { el } from "../lib/dom.js";

const EASE = "cubic-bezier(0.3, 0, 0.2, 1)";
const FLIGHT_MS = 480;
const STAGGER_MS = 70;
const KEPT_CLEAR = ".exchange, .seat > :not(.handle), .team-score, .team-score--none, .hand__group";

/** Whether movement would be seen, and is wanted. */
export const motionWanted = () =>
  !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Motion {
  element = el("div", { class: "board__motion", "aria-hidden": "true" });
  speed = 1;
  /** @type {Map<HTMLElement, Element>} Each bubble, and the face that it comes from. */
  #bubbles = new Map();
  /** @type {Element | null} */
  #marked = null;

  constructor() {
    new ResizeObserver(() => this.placeBubbles()).observe(this.element);
  }

  /** Ends all movement but talk. Whoever is waiting for some of it goes on at once. */
  stop() {
    for (const animation of this.element.getAnimations({ subtree: true })) animation.cancel();
    this.element.querySelectorAll(".card").forEach((card) => card.remove());
    this.#marked?.classList.remove("is-marked");
  }

  /**
   * Points out whom the middle of the table is about, and gives back a function that stops.
   * @param {Element} face
   */
  mark(face) {
    this.#marked = face;
    face.classList.add("is-marked");
    return () => face.classList.remove("is-marked");
  }

  /** @param {number} milliseconds */
  pause(milliseconds) {
    return settled(this.element.animate(null, milliseconds / this.speed));
  }

  /**
   * Shows a speech bubble if there is room for one, and gives back a function that takes it away.
   * @param {Element} speaker
   * @param {string} text
   */
  say(speaker, text) {
    const bubble = el("div", { class: "bubble" }, text);
    this.element.append(bubble);
    this.#bubbles.set(bubble, speaker);
    this.placeBubbles();
    return () => {
      this.#bubbles.delete(bubble);
      bubble.classList.add("is-leaving");
      setTimeout(() => bubble.remove(), 200);
    };
  }

  /** Call it whenever the board has changed. The earlier of two bubbles keeps its place. */
  placeBubbles() {
    if (this.#bubbles.size === 0) return;
    const keptClear = [...(this.element.parentElement?.querySelectorAll(KEPT_CLEAR) ?? [])];
    for (const [bubble, face] of this.#bubbles) {
      const seat = keptClear.filter((part) => part.parentElement === face.parentElement);
      bubble.hidden = false;
      bubble.hidden = !placeBubble(bubble, seat, keptClear);
      keptClear.push(bubble);
    }
  }

  /**
   * Flies cards across the board.
   * @param {{card: string | null, from: Element, to: Element}[]} flights
   * @param {{via?: Element, stagger?: number}} [options] With `via`, they rest there to be seen.
   */
  async fly(flights, { via, stagger = STAGGER_MS } = {}) {
    const landings = flights.map(async ({ card, from, to }, order) => {
      const flyer = cardElement(card);
      this.element.append(flyer);
      const across = (order - (flights.length - 1) / 2) * flyer.offsetWidth * 0.42;
      const start = { transform: this.#over(from, 0, 0.6), opacity: 0, easing: EASE };
      const end = { transform: this.#over(to, 0, 0.6), opacity: 0 };
      const shown = via && { transform: this.#over(via, across, 1.15), opacity: 1, easing: EASE };
      const keyframes = shown
        ? [start, { ...shown, offset: 0.28 }, { ...shown, offset: 0.72 }, end]
        : [
            { ...start, easing: "linear" },
            { transform: this.#over(from, 0, 1), opacity: 1, offset: 0.12, easing: EASE },
            { transform: this.#over(to, 0, 1), opacity: 1, offset: 0.88 },
            end,
          ];
      const duration = (FLIGHT_MS * (via ? 2.2 : 1.2)) / this.speed;
      const delay = (order * (via ? stagger / 3 : stagger)) / this.speed;
      await settled(flyer.animate(keyframes, { duration, delay, fill: "both" }));
      flyer.remove();
    });
    await Promise.all(landings);
  }

  /**
   * @param {Element} target
   * @param {number} across
   * @param {number} scale
   */
  #over(target, across, scale) {
    const { x, y } = this.#centre(target);
    return `translate(${x + across}px, ${y}px) translate(-50%, -50%) scale(${scale})`;
  }

  /** @param {Element} target */
  #centre(target) {
    const board = this.element.getBoundingClientRect();
    const { left, top, width, height } = target.getBoundingClientRect();
    const scale = board.width / this.element.offsetWidth || 1; // An embedded board may be shrunk.
    return { x: (left + width / 2 - board.left) / scale, y: (top + height / 2 - board.top) / scale };
  }
}

/** @param {Animation} animation */
const settled = (animation) => animation.finished.then(() => {}, () => {});
