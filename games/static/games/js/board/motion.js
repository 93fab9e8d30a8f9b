/** Things that move over the board: speech bubbles and flying cards. Transform and opacity only. */

import { cardElement } from "../cards.js";
import { el } from "../lib/dom.js";

const EASE = "cubic-bezier(0.3, 0, 0.2, 1)";
const FLIGHT_MS = 480;
const STAGGER_MS = 70;
const EDGE = 4;

/** Whether movement would be seen, and is wanted. */
export const motionWanted = () =>
  !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Motion {
  element = el("div", { class: "board__motion", "aria-hidden": "true" });
  speed = 1;

  /** Ends all movement. Whoever is waiting for some of it goes on at once. */
  stop() {
    for (const animation of this.element.getAnimations({ subtree: true })) animation.cancel();
    this.element.querySelectorAll(".bubble:not(.bubble--talk), .card").forEach((e) => e.remove());
  }

  /** @param {number} milliseconds */
  pause(milliseconds) {
    return settled(this.element.animate(null, milliseconds / this.speed));
  }

  /**
   * Shows a speech bubble, and gives back a function that takes it away.
   * @param {Element} speaker
   * @param {string} text
   * @param {"ask" | "yes" | "no" | "talk"} tone
   */
  say(speaker, text, tone) {
    const bubble = el("div", { class: `bubble bubble--${tone}` }, text);
    this.element.append(bubble);
    const board = this.element.getBoundingClientRect();
    const { x, y, height } = this.#centre(speaker);
    const { offsetWidth: width, offsetHeight: tall } = bubble;
    const left = Math.max(EDGE, Math.min(x - width / 2, board.width - width - EDGE));
    const above = y - height / 2 - tall - 10;
    // A seat on the far side has no room above it, so its words go under its name.
    const below = above < board.height * 0.08;
    bubble.classList.toggle("bubble--below", below);
    bubble.style.left = `${left}px`;
    bubble.style.top = `${below ? y + height * 1.3 : above}px`;
    bubble.style.setProperty("--tail", `${Math.max(16, Math.min(x - left, width - 16))}px`);
    return () => {
      bubble.classList.add("is-leaving");
      setTimeout(() => bubble.remove(), 200);
    };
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
    return { x: left + width / 2 - board.left, y: top + height / 2 - board.top, height };
  }
}

/** @param {Animation} animation */
const settled = (animation) => animation.finished.then(() => {}, () => {});
