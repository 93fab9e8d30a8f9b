/** Keeps the form for a new table in step with itself. The server checks it all again. */

const form = /** @type {HTMLFormElement} */ (document.getElementById("new-table"));
const ratedNote = document.getElementById("rated-note");
const usualRatedNote = ratedNote?.textContent ?? "";

/** @param {string} selector */
const inputs = (selector) =>
  /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(selector)]);

/** One seat is the host's, so offer only as many bots as fit beside them. */
function limitBots() {
  const [seats] = inputs("[name=seats]:checked");
  if (!seats) return;
  const counts = inputs("[name=bots]");
  const room = Number(seats.value) - 1;
  const most = counts[room];
  if (most && counts.slice(room).some((count) => count.checked)) most.checked = true;
  counts.forEach((count, bots) => count.closest("label")?.toggleAttribute("hidden", bots > room));
}

function explainRating() {
  const [rated] = inputs("[name=rated]");
  if (!rated || !ratedNote) return;
  const standard = inputs("#options label:first-child input").every((rule) => rule.checked);
  rated.disabled = !standard;
  rated.checked &&= standard;
  ratedNote.textContent = standard ? usualRatedNote : (ratedNote.dataset.houseRules ?? "");
}

function update() {
  limitBots();
  explainRating();
}

form.addEventListener("change", update);
addEventListener("pageshow", update);
