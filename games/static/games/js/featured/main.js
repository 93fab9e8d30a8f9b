/** The featured game. The page asks for it, and loads the board, only while it can be seen. */

import { gettext } from "../lib/messages.js";
import { inTime } from "../lib/requests.js";
import { recall, remember } from "../lib/tab-memory.js";
import { listenToSite, tellSite } from "../online/site-socket.js";

/** @import { Introduction, Move, Screen } from "./screen.js" */

const PAUSED = "fish-featured-paused";

const section = /** @type {HTMLElement} */ (document.getElementById("featured"));
const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (section.querySelector(`[data-part="${name}"]`));

let paused = recall(PAUSED, matchMedia("(prefers-reduced-motion: reduce)").matches);
let inView = false;
let asked = false;
let hasPicture = false;
/** @type {Promise<Screen> | null} */
let loading = null;
/** @type {Screen | null} */
let screen = null;
/** @type {Introduction | null} */
let game = null;

async function loadScreen() {
  const links = [...(section.querySelector("template")?.content.querySelectorAll("link") ?? [])];
  const styled = links.map((link) => new Promise((resolve, reject) => {
    document.head.append(Object.assign(link.cloneNode(), { onload: resolve, onerror: reject }));
  }));
  const { Screen } = await inTime(import("./screen.js"));
  await inTime(Promise.all(styled));
  return new Screen(part("table"));
}

/** A game that starts out paused is still shown, as a still picture. */
function update() {
  part("pause").textContent = paused ? gettext("Resume") : gettext("Pause");
  const wanted = inView && !document.hidden && !(paused && hasPicture);
  if (wanted && !loading) {
    loading = loadScreen();
    loading.then((loaded) => ((screen = loaded), update()), () => ((loading = null), showTrouble()));
  }
  if (screen && wanted !== asked) tellSite({ type: "watch", on: (asked = wanted) });
}

function showTrouble() {
  part("note").textContent = gettext("The site could not be reached. Check your connection.");
}

/** @param {Introduction} introduction */
function introduce(introduction) {
  game = introduction;
  section.dataset.kind = game.kind;
  for (const name of /** @type {const} */ (["title", "badge", "link"])) part(name).textContent = game[name];
  part("note").textContent = game.verdict?.summary ?? game.note;
  part("link").setAttribute("href", game.url);
  part("badge").hidden = part("pause").hidden = false;
  screen?.introduce(game);
}

/** @param {Move} move */
function play(move) {
  screen?.play(move);
  hasPicture = true;
  if (paused) update();
}

part("pause").addEventListener("click", () => {
  remember(PAUSED, (paused = !paused));
  if (paused) screen?.freeze();
  update();
});
document.addEventListener("visibilitychange", update);
new IntersectionObserver((entries) => {
  inView = entries[entries.length - 1].isIntersecting;
  update();
}).observe(section);
listenToSite({
  opened() {
    asked = false;
    if (game) introduce(game);
    update();
  },
  received(message) {
    if (asked && message.type === "featured") introduce(message);
    if (asked && game && message.type === "featured-move") play(message);
  },
  lost: showTrouble,
});
