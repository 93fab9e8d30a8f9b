/**
 * Which message has the shelf's one banner: the most urgent that has not been put off. The rest
 * are one tap away, and no button comes where another has just been.
 */

import { el, fill } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/messages.js";
import { recall, remember } from "../lib/tab-memory.js";
import { Banner, SETTLING_MS, URGENCY, identityOf, timeLeft, write } from "./banner.js";
import { MessageList } from "./list.js";
import { topSheet, watchSheets } from "./sheets.js";
import { announce, bannerPlace, shelf } from "./shelf.js";

/** @import { Message } from "./banner.js" */

const PUT_OFF = "fish-put-off";
const TICK_MS = 500;

/** @type {Map<string, Message[]>} */
const bySource = new Map();
/** @type {Banner | null} */
let banner = null;
/** @type {MessageList | null} */
let list = null;
let ticker = 0;
let retiring = 0;
/** The banner that the person has just answered or put off, and so expects to go. */
let answered = "";

const tool = (/** @type {string} */ name, /** @type {EventListener} */ onclick) =>
  el("button", { type: "button", class: `banner__${name}`, "data-key": name, onclick });
const more = tool("more", openList);
const later = tool("later", putOff);
const folded = tool("folded", openList);
const foldedText = el("span", { class: "banner__text" });
const foldedClock = el("time", { class: "banner__clock", "aria-hidden": "true" });
const foldedCount = el("span", { class: "banner__count", "aria-hidden": "true" });
later.textContent = gettext("Later");
fill(folded, foldedCount, foldedText, foldedClock);
for (const opener of [more, folded]) opener.setAttribute("aria-haspopup", "dialog");

/**
 * Replaces all the messages of one part of the page.
 * @param {string} source
 * @param {Message[]} messages Among those equally urgent, the first comes first.
 */
export function showBanners(source, messages) {
  const known = new Set(bySource.get(source)?.map(({ id }) => id));
  bySource.set(source, messages);
  // Something that comes up again is shown again.
  keepPutOff(source, (ids) => ids.filter((id) => messages.some((message) => message.id === id)));
  draw();
  for (const message of messages) {
    const unseen = message !== banner?.message && !isPutOff(message) && message.kind !== "tip";
    if (unseen && !known.has(message.id)) announce(message.text);
  }
}

/** @returns {Record<string, string[]>} */
const putOffBySource = () => recall(PUT_OFF, {});

/**
 * @param {string} source
 * @param {(ids: string[]) => string[]} change
 */
function keepPutOff(source, change) {
  const { [source]: before = [], ...others } = putOffBySource();
  const after = change(before);
  if (after.length !== before.length) remember(PUT_OFF, { ...others, [source]: after });
}

/** @param {Message} message */
const isPutOff = ({ id, folded: startsSo }) =>
  startsSo || Object.values(putOffBySource()).some((ids) => ids.includes(id));

function putOff() {
  if (!banner || banner.message.brief) return;
  const { message } = banner;
  for (const [source, messages] of bySource) {
    if (messages.includes(message)) keepPutOff(source, (ids) => [...ids, message.id]);
  }
  answered = message.id;
  draw();
}

const inOrder = () =>
  [...bySource.values()].flat().sort((one, other) => URGENCY[other.kind] - URGENCY[one.kind]);

/** A pointer only fills a gap, so it is never among those that wait. */
const listed = () => inOrder().filter(({ kind }) => kind !== "tip");

function openList() {
  list = new MessageList(listed());
}

function draw() {
  const all = inOrder();
  clearTimeout(ticker);
  if (all.some(({ until }) => until)) ticker = setTimeout(draw, TICK_MS);
  if (list?.sheet.open) return list.update(listed());
  // A sheet is short of room, and pointers are about the page behind it.
  const waiting = topSheet() ? all.filter(({ kind }) => URGENCY[kind] > URGENCY.status) : all;
  const open = waiting.filter((message) => !isPutOff(message));
  // Only something more urgent takes the place of what is being read.
  const next = open.find(({ id, kind }) => id === banner?.message.id && kind === open[0].kind) ?? open[0];
  const hadFocus = bannerPlace.contains(document.activeElement);
  if (next && identityOf(next) === identityOf(banner?.message)) banner?.update(next);
  else if (next) raise(next);
  else if (banner) lower(all);
  if (!banner && !retiring) fold(waiting);
  const others = listed().filter(({ id }) => id !== next?.id).length;
  more.hidden = others < 1;
  write(more, `+${others}`);
  more.setAttribute("aria-label", ngettext("%(count)s more message", "%(count)s more messages", others));
  // Never onto the next banner's button, which a second Enter would press.
  if (hadFocus && !bannerPlace.contains(document.activeElement)) shelf.focus({ preventScroll: true });
}

/** @param {Message} message */
function raise(message) {
  clearTimeout(retiring);
  [retiring, answered] = [0, ""];
  banner = new Banner(message, message.brief ? { more } : { more, later });
  banner.settle();
  bannerPlace.replaceChildren(banner.element);
}

/** @param {Message[]} all */
function lower(all) {
  const { id } = banner?.message ?? {};
  if (id !== answered && !all.some((message) => message.id === id)) {
    banner?.retire();
    retiring = setTimeout(() => {
      retiring = 0;
      draw();
    }, SETTLING_MS);
  }
  banner = null;
}

/** @param {Message[]} waiting */
function fold(waiting) {
  const [first] = waiting;
  if (!first) return bannerPlace.replaceChildren();
  folded.dataset.kind = first.kind;
  write(foldedText, first.text);
  write(foldedClock, timeLeft(first));
  write(foldedCount, String(waiting.length));
  if (!folded.isConnected) bannerPlace.replaceChildren(folded);
}

bannerPlace.addEventListener("click", ({ target }) => {
  const isAnswer = target instanceof Element && target.closest(".banner__actions");
  if (isAnswer) answered = banner?.message.id ?? "";
}, { capture: true });
bannerPlace.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !banner || banner.message.brief) return;
  event.preventDefault(); // Or it would close the sheet too.
  putOff();
});
watchSheets(draw);
