/** The end of a game: who still held what, and saving it. */

import { capitalised } from "../board/sentences.js";
import { el, fill, redraw } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/messages.js";
import { holderRows } from "../table/claim-steps.js";
import { byId } from "../table/page.js";
import { discard, findDraft, update } from "./drafts.js";
import { claimedCards, lastHandedTo, sheetOf } from "./entries.js";
import { castFor, given } from "./page.js";
import { save } from "./server.js";

/** @import { Checked, Draft, Holders } from "./types.js" */

const atClub = /** @type {HTMLInputElement} */ (byId("at-club"));
const saveButton = byId("save-button");
let saving = false;

/** @param {Draft} draft */
export function openEnding({ club }) {
  atClub.checked = club !== null;
  byId("club-choice").hidden = club === null;
  byId("club-words").textContent = club && gettext("Enter it on the ladder: %(club)s", { club: club.name });
  fill(byId("save-problem"));
}

/**
 * Every card in play has a row that stays put, while more and more of them fill themselves in.
 * @param {Draft} draft
 * @param {Checked | undefined} checked
 * @param {() => void} onChange
 */
export function drawEnding(draft, checked, onChange) {
  const cast = castFor(draft);
  const gone = claimedCards(draft.entries);
  const groups = cast.rules.groups.filter(({ cards }) => !gone.includes(cards[0]));
  /** @type {Holders} */
  const known = { ...checked?.placed, ...lastHandedTo(draft.entries), ...draft.held };
  /** @type {(card: string, seat: number) => void} */
  const place = (card, seat) => {
    update(draft.id, ({ held }) => (held[card] = seat));
    fill(byId("save-problem"));
    onChange();
  };
  const rows = byId("held");
  rows.dataset.seats = String(draft.players.length);
  redraw(rows, [draft.id, draft.players, groups], () => groups.map((group) =>
    el("section", {}, el("h3", {}, capitalised(group.name)), holderRows(group, {}, [...draft.players.keys()], cast, place))));
  for (const input of rows.querySelectorAll("input")) {
    input.checked = known[input.name] === Number(input.value);
    input.closest(".claim-row")?.classList.toggle("is-wanted", !(input.name in known));
  }
  const missing = groups.flatMap(({ cards }) => cards).filter((card) => !(card in known)).length;
  const left = missing ? ngettext("%(count)s card to place", "%(count)s cards to place", missing) : gettext("Every card is placed.");
  redraw(byId("to-place"), left, () => [left]);
  byId("held-question").hidden = groups.length === 0;
}

/** @param {Draft} draft */
export async function saveGame(draft) {
  if (saving) return;
  const sheet = sheetOf(draft, true);
  fill(byId("save-problem"));
  setSaving(true);
  const reply = await save({ ...sheet, club: atClub.checked ? draft.club?.id : undefined }).catch(() => null);
  setSaving(false);
  if (reply?.answer) {
    // Another tab may have added to it meanwhile.
    if (JSON.stringify(findDraft(draft.id)?.entries) === JSON.stringify(draft.entries)) discard(draft.id);
    return location.replace(reply.answer.url);
  }
  const { code, detail: sent } = reply?.refused ?? {};
  // The server's words for this are about a file.
  const detail = code === "unplaced" ? gettext("Mark who has each card that is left, and save again.") : sent;
  const next = new URLSearchParams({ next: location.pathname + location.search });
  const why = code === "not_signed_in"
    ? el("a", { href: `${given.urls.login}?${next}` }, gettext("Log in to save the game. It will wait here."))
    : detail ?? gettext("The site did not answer, so the game is still on this device. Try again when you have a signal.");
  fill(byId("save-problem"), el("p", { class: "notice notice--error" }, why));
  byId("held").querySelector(".is-wanted")?.scrollIntoView({ block: "center" });
}

/** @param {boolean} now */
function setSaving(now) {
  saving = now;
  saveButton.setAttribute("aria-disabled", String(now));
}
