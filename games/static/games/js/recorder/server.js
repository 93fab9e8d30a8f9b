/** The recorder's requests. Each throws if the site does not answer, and is safe to send again. */

import { fetchInTime } from "../lib/requests.js";
import { given } from "./page.js";

/** @import { Sheet } from "./entries.js" */
/** @import { Checked, Refused } from "./types.js" */

/**
 * @template Answer
 * @typedef {{answer: Answer, refused?: undefined} | {answer?: undefined, refused: Refused}} Reply
 */

const CHECK_MS = 8000;
const SAVE_MS = 20_000;

/** @param {Document} page */
const tokenIn = (page) => page.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";

let token = tokenIn(document);

/** The device's copy of the page has no token, and logging in elsewhere spoils one. */
async function renewToken() {
  const page = await (await fetchInTime(location.pathname, { cache: "no-store" }, CHECK_MS)).text();
  token = tokenIn(new DOMParser().parseFromString(page, "text/html"));
}

/** @type {(address: string, body: object, patience: number, again?: boolean) => Promise<Reply<any>>} */
async function post(address, body, patience, again = true) {
  if (!token) await renewToken();
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetchInTime(`${address}?language=${document.documentElement.lang}`, request, patience);
  const answer = await response.json();
  if (response.ok) return { answer };
  if (response.status >= 500 || !answer.detail) throw new Error(`${address} answered ${response.status}.`);
  if (answer.code !== "csrf_failed" || !again) return { refused: answer };
  token = "";
  return post(address, body, patience, false);
}

/**
 * A name that is refused is left out, so that it does not stop the entries from being checked.
 * @param {string} address
 * @param {Sheet} sheet
 * @param {number} patience
 * @param {boolean} anyName Otherwise only a member's, which the scorer did not type.
 * @returns {Promise<Reply<any> & {badName?: Refused}>}
 */
async function postSheet(address, sheet, patience, anyName) {
  const reply = await post(address, sheet, patience);
  const { code, seat = -1 } = reply.refused ?? {};
  const player = sheet.players[seat];
  if (code !== "bad_name" || !player?.name || !(anyName || player.member)) return reply;
  const players = sheet.players.map((each) => (each === player ? { ...each, name: "" } : each));
  const rest = await postSheet(address, { ...sheet, players }, patience, anyName);
  return player.member ? rest : { ...rest, badName: reply.refused };
}

/** @type {(sheet: Sheet) => Promise<Reply<Checked> & {badName?: Refused}>} */
export const check = (sheet) => postSheet(given.urls.check, sheet, CHECK_MS, true);

/** @type {(sheet: Sheet & {club?: string}) => Promise<Reply<{url: string}>>} */
export async function save(sheet) {
  // A club's game is for a member, whose session may have ended: a new guest would be no use.
  if (!sheet.club) {
    await renewToken();
    const body = new URLSearchParams({ csrfmiddlewaretoken: token });
    await fetchInTime(given.urls.guest, { method: "POST", body }, SAVE_MS);
  }
  return postSheet(given.urls.save, sheet, SAVE_MS, false);
}
