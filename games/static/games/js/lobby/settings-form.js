/** Keeps a form of a table's settings in step with itself. The server checks it all again. */

/** @typedef {{choices: [string, string][], reason: string}} Conflict */

const DAY_SECONDS = 86_400;

/** @type {(form: HTMLFormElement, selector: string) => HTMLInputElement[]} */
const inputs = (form, selector) =>
  /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(selector)]);

/** @param {HTMLFormElement} form */
export function keepInStep(form) {
  const usualRatedNote = form.querySelector("#rated-note")?.textContent ?? "";
  /** @type {Conflict[]} */
  const conflicts = JSON.parse(form.querySelector("#conflicts")?.textContent ?? "[]");
  const update = () => {
    limitBots(form);
    keepApart(form, conflicts);
    hideWhatDaysSettle(form);
    explainRating(form, usualRatedNote);
  };
  form.addEventListener("change", update);
  update();
  return update;
}

/**
 * The query that shows the form for another game with the choices made so far. House rules stay
 * behind, as each game has its own standard ones, and so does a seat count that nobody chose.
 * @param {HTMLFormElement} form
 * @param {string} variant
 */
export function choicesFor(form, variant) {
  const query = new URLSearchParams({ variant });
  for (const input of inputs(form, "select, input:not([type=hidden])")) {
    if (input.name === "variant" || input.closest("#options")) continue;
    if (input.name === "seats" && input.defaultChecked) continue;
    if (input.type === "checkbox") query.set(input.name, String(input.checked));
    else if (input.type !== "radio" || input.checked) query.set(input.name, input.value);
  }
  return query;
}

/**
 * One seat is the host's, so offer only as many bots as fit beside them.
 * @param {HTMLFormElement} form
 */
function limitBots(form) {
  const [seats] = inputs(form, "[name=seats]:checked");
  if (!seats) return;
  const counts = inputs(form, "[name=bots]");
  const room = Number(seats.value) - 1;
  const most = counts[room];
  if (most && counts.slice(room).some((count) => count.checked)) most.checked = true;
  counts.forEach((count, bots) => count.closest("label")?.toggleAttribute("hidden", bots > room));
}

/**
 * A game over days shows every ask. The form for a new table asks for its clock apart.
 * @param {HTMLFormElement} form
 */
function hideWhatDaysSettle(form) {
  const chosen = new FormData(form);
  const asKind = chosen.get("kind") === "days";
  const byDays = asKind || Number(chosen.get("turn_seconds")) >= DAY_SECONDS;
  form.querySelector("[name=history]")?.closest(".field")?.toggleAttribute("hidden", byDays);
  form.querySelector("[name=turn_seconds]")?.closest(".field")?.toggleAttribute("hidden", asKind);
}

/**
 * @param {HTMLFormElement} form
 * @param {Conflict[]} conflicts
 */
function keepApart(form, conflicts) {
  const reasons = [];
  for (const input of inputs(form, "#options input")) input.disabled = false;
  for (const { choices, reason } of conflicts) {
    const pair = choices.flatMap(([name, value]) => inputs(form, `[name=${name}][value="${value}"]`));
    const chosen = pair.find((input) => input.checked);
    const other = pair.find((input) => input !== chosen);
    if (!chosen || !other) continue;
    // A link can tick both.
    if (other.checked) inputs(form, `[name=${other.name}]:not(:checked)`)[0].checked = true;
    other.disabled = true;
    reasons.push(reason);
  }
  const note = form.querySelector("#conflict-note");
  if (note) note.textContent = reasons.join(" ");
}

/**
 * @param {HTMLFormElement} form
 * @param {string} usualNote
 */
function explainRating(form, usualNote) {
  const [rated] = inputs(form, "[name=rated]");
  const note = form.querySelector("#rated-note");
  if (!rated || !note) return;
  const [seats] = inputs(form, "[name=seats]:checked");
  const standard =
    inputs(form, "#options label:first-child input").every((rule) => rule.checked) &&
    !seats?.dataset.houseSeats?.split(" ").includes(seats.value);
  rated.disabled = !standard;
  rated.checked &&= standard;
  note.textContent = standard ? usualNote : note.getAttribute("data-house-rules");
}
