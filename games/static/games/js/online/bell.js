/** Getting the attention of someone who may be looking elsewhere. */

import { playTune, wakeSpeaker } from "../lib/tones.js";

const CHIME = [[0, 0.3, 659], [0.18, 0.3, 880], [0.36, 0.6, 1319], [1, 0.3, 880], [1.18, 0.7, 1319]];

/**
 * @param {string} text Stands in the title of a tab that is out of sight.
 * @param {boolean} aloud
 */
export function ring(text, aloud) {
  if (aloud) wakeSpeaker().then(() => playTune(CHIME));
  if (!document.hidden) return;
  const [usual, calling] = [document.title, `● ${text}`];
  document.title = calling;
  const restore = () => document.title === calling && (document.title = usual);
  document.addEventListener("visibilitychange", restore, { once: true });
}

// Safari allows sound only on a page that has been tapped.
if (document.getElementById("own-socket")?.dataset.sound !== "off") {
  addEventListener("click", wakeSpeaker, { once: true });
}
