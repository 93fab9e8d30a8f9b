/** Before a game: who plays what, and the games on this device that are not saved yet. */

import { avatar } from "../board/seat.js";
import { teamName } from "../board/sentences.js";
import { confirmed } from "../lib/confirm.js";
import { el, fill, redraw } from "../lib/dom.js";
import { gettext, listOf, ngettext } from "../lib/messages.js";
import { button, byId } from "../table/page.js";
import { allDrafts, discard, keepLineUp, lastLineUp } from "./drafts.js";
import { cardsOf } from "./entries.js";
import { castFor, given, variantNamed } from "./page.js";

/** @import { Draft, LineUp, Player } from "./types.js" */

const clubId = given.club?.id ?? new URLSearchParams(location.search).get("club") ?? "";
const isCopy = "copy" in document.documentElement.dataset;

/** @type {Draft | null} The game whose line-up is being corrected. */
let game = null;
/** @type {LineUp} Its players outlast a smaller number of seats. */
let chosen;
let seats = 0;
/** @type {Player[]} */
let members = [];

/** @param {Draft | null} draft */
export function openSetup(draft) {
  game = draft;
  // The device's copy of the page knows no club, but the last line-up there does.
  const last = lastLineUp(given.club || isCopy ? clubId : "");
  const club = draft ? draft.club : given.club ?? last?.club ?? null;
  const from = draft ?? last ?? given.house_rules;
  const variant = variantNamed(from.variant);
  const players = [...(from.players ?? [])];
  chosen = { variant: variant.name, options: { ...from.options }, players, club };
  seats = players.length || variant.usual_seats;
  const listed = club?.id === given.club?.id ? given.members : [];
  // Whoever has left the club stays in a game that is under way.
  const others = draft || listed.length === 0 ? players : [];
  members = [...listed, ...others.filter(({ member }) => !listed.some((each) => each.member === member))];
  byId("setup-title").textContent = draft ? gettext("Players and rules") : gettext("New game");
  byId("start-button").textContent = draft ? gettext("Carry on") : gettext("Start recording");
  drawForm();
}

/**
 * @template Value
 * @param {string} key
 * @param {string} label
 * @param {{value: Value, label: string}[]} choices
 * @param {Value} value
 * @param {(value: Value) => void} choose
 */
function menu(key, label, choices, value, choose) {
  const list = el("select", { id: key, "data-key": key, onchange: () => choose(choices[list.selectedIndex].value) },
    ...choices.map((choice) => el("option", { selected: choice.value === value }, choice.label)));
  return el("div", { class: "field" }, el("label", { for: key }, label), list);
}

let drawings = 0;

function drawForm() {
  const variant = variantNamed(chosen.variant);
  const used = game?.entries.flatMap(cardsOf) ?? [];
  const variants = given.variants.filter(({ sides, rules }) =>
    used.length === 0 || (seats in sides && used.every((card) => card in rules.cards)));
  if (!(seats in variant.sides)) seats = variant.usual_seats;
  const counts = used.length ? [seats] : Object.keys(variant.sides).map(Number);
  chosen.options = Object.fromEntries(variant.options.map(({ name, choices }) => [name, chosen.options[name] ?? choices[0].value]));
  redraw(byId("game-fields"), (drawings += 1), () => [
    menu("variant", gettext("Team game"), variants.map(({ name, rules }) => ({ value: name, label: rules.title })), variant.name, (name) => {
      [chosen.variant, chosen.options] = [name, {}];
      drawForm();
    }),
    counts.length > 1 && menu("seats", gettext("Number of players"), counts.map((value) => ({ value, label: String(value) })), seats, (count) => {
      seats = count;
      drawForm();
    }),
  ]);
  fill(byId("player-fields"), ...variant.sides[seats].map(playerField));
  fill(byId("rule-fields"), ...variant.options.map(({ name, label, choices }) =>
    menu(`option-${name}`, label, choices, chosen.options[name], (value) => (chosen.options[name] = value))));
}

/** @type {(side: number, seat: number) => HTMLElement} */
function playerField(side, seat) {
  const player = chosen.players[seat];
  const label = gettext("Player %(number)s, %(team)s", { number: seat + 1, team: teamName(side) });
  const common = { id: `player-${seat}`, required: true, "aria-label": label };
  const field = chosen.club
    ? el("select", common, el("option", { value: "" }, teamName(side)),
        ...members.map(({ name, member }) => el("option", { value: member, selected: member === player?.member }, name)))
    : el("input", { ...common, value: player?.name, placeholder: teamName(side), maxlength: given.longest_name, autocomplete: "off", autocapitalize: "words" });
  field.addEventListener("input", () => {
    const member = members.find((each) => chosen.club && String(each.member) === field.value);
    chosen.players[seat] = member ?? { name: field.value.trim() };
    for (const each of fields()) each.setCustomValidity("");
  });
  const counter = avatar(seat, castFor({ variant: chosen.variant, players: Array(seats).fill({ name: String(seat + 1) }) }));
  return el("div", { class: "recorder-player" }, counter, field);
}

const fields = () => /** @type {NodeListOf<HTMLInputElement>} */ (byId("player-fields").querySelectorAll("input, select"));

/** The id of the game to record, unless the form has a fault, which it then shows. */
export function finishSetup() {
  const players = chosen.players.slice(0, seats);
  const names = players.map(({ name }) => name.toLowerCase());
  const unclear = names.findIndex((name, seat) => !name || names.indexOf(name) < seat);
  if (unclear < 0) return keepLineUp({ ...chosen, players }, game?.id);
  fields()[unclear].setCustomValidity(gettext("Each player needs a different name."));
  fields()[unclear].reportValidity();
  return null;
}

export function drawUnsaved() {
  const drafts = game ? [] : allDrafts();
  byId("unsaved").hidden = drafts.length === 0;
  redraw(byId("unsaved-games"), drafts, () => drafts.map(unsavedGame));
}

/** @param {Draft} draft */
function unsavedGame({ id, variant, players, entries, begun }) {
  const when = new Date(begun).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  const facts = [variantNamed(variant).rules.title, ngettext("%(count)s entry", "%(count)s entries", entries.length), when];
  const about = { "aria-describedby": `about-${id}` };
  const remove = async () => {
    const question = { title: gettext("Delete this game?"), text: gettext("It has not been saved, so it will be gone for good."), yes: gettext("Delete") };
    if (entries.length > 0 && !(await confirmed(question))) return;
    discard(id);
    drawUnsaved();
    byId("setup-title").focus();
  };
  return el("li", { class: "cluster" },
    el("p", { id: `about-${id}` }, el("b", {}, listOf(players.map(({ name }) => name))), el("small", { class: "muted" }, facts.join(" · "))),
    el("a", { class: "button button--primary", href: `#${id}`, ...about }, gettext("Carry on")),
    button(`delete-${id}`, remove, { class: "button button--quiet", ...about }, gettext("Delete")));
}
