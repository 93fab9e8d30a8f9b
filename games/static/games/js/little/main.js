/**
 * The picture table: joins the connection to its four screens. It goes from table to table without
 * loading a page, since a new page may not speak until it has been tapped.
 */

import { icon } from "../board/icons.js";
import { gettext } from "../lib/messages.js";
import { fetchInTime } from "../lib/requests.js";
import { Clock } from "../table/clock.js";
import { Connection } from "../table/connection.js";
import { tellOfConnection } from "../table/connection-news.js";
import { tellDevice } from "../table/device.js";
import { byId, pageData, takeFirstView, warn } from "../table/page.js";
import { cameSecond } from "../table/pause-words.js";
import { sharers } from "../table/sharing.js";
import { playSound, setUpSound } from "../table/sound.js";
import { hasBegun } from "../table/view.js";
import { drawEnding } from "./ending.js";
import { GrownUps } from "./grown-ups.js";
import { drawPause, setUpPause } from "./pause.js";
import { nameAt, sign } from "./pictures.js";
import { addPlayer, drawFaces, drawLineUp, needsFace, start } from "./room.js";
import { Story } from "./story.js";
import { say, setUpVoice } from "./voice.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { State } from "../table/connection.js" */
/** @import { Command, SendMove, View } from "../table/types.js" */

const SCREENS = ["faces", "room", "table", "ending"];
/** How long a rematch waits for the others before the big button offers to go on without them. */
const AWAITING_MS = 20_000;
const HIDDEN_MS = 20_000;
/** Taps do nothing meanwhile, and each of these requests is safe to send again. */
const POST_MS = 10_000;
const LINE_UP_TAPS = {
  pickAgain: changeFace,
  add: () => askWhoElse("here"),
  remove: (/** @type {number} */ seat) => once(() => command("remove", { seat })),
};

const grownUps = new GrownUps(command);
const clock = new Clock();
let connection = connectTo(takeFirstView());
const { variant } = connection.view;
/** @type {Story | null} */
let story = null;
let lastLine = "";
let changingFace = false;
/** @type {"here" | "alone" | null} Whether the face being picked is for one more player, and on what terms. */
let adding = null;
let patient = true;
let lastOffer = connection.view.rematch_offer;
/** They have asked for it, or they watch and go where the players go. */
let wantsRematch = false;
let busy = false;
let dozing = 0;
let asleep = false;
/** Between tables, `connection.view` is not yet the new one's. */
let arrived = true;

/** @param {View} view Only its `id` is needed: the socket begins with a whole view. */
function connectTo(view) {
  const opened = new Connection(view, {
    replaced: (whole) => {
      arrived = true;
      update(whole, whole.log);
    },
    updated: update,
    said: (seat, text) =>
      warn(gettext("%(name)s: %(text)s", { name: nameAt(seat, opened.view), text })),
    stateChanged,
  });
  const awaited = () => {
    if (connection !== opened) return;
    patient = false;
    if (opened.view.status === "waiting") update(opened.view);
  };
  setTimeout(awaited, AWAITING_MS);
  opened.start();
  return opened;
}

/** @param {string} id */
function goTo(id) {
  const { present, device_seats: here } = connection.view;
  connection.stop();
  [story, wantsRematch, arrived] = [null, false, false];
  patient = present.some((other) => !here.includes(other));
  connection = connectTo({ ...connection.view, id });
  keepAddress();
}

function keepAddress() {
  history.replaceState(history.state, "", `../../${connection.view.id}/pictures/`);
}

/** @type {Command} */
async function command(type, fields = {}) {
  // Only leaving changes its meaning: across the start, it would resign.
  const seen = type === "leave" ? { seq: connection.view.seq } : {};
  const reply = await connection.send({ type, ...seen, ...fields });
  if (reply.type === "error" && !cameSecond(type, reply.code)) {
    warn(reply.detail);
    grownUps.update(connection.view);
  }
  return reply.type === "ok";
}

/** @type {SendMove} */
const sendMove = (action, seq) => connection.send({ type: "action", seq, action });

/**
 * @param {View} view
 * @param {GameEvent[]} [events]
 */
function update(view, events = []) {
  if (!arrived) return;
  if (view.variant !== variant) return location.reload();
  grownUps.update(view);
  tellDevice(view);
  clock.update(view);
  // Another device of the account may have asked for it on behalf of all.
  wantsRematch ||= view.rematch_offer === "playing" && lastOffer !== "playing";
  lastOffer = view.rematch_offer;
  if (wantsRematch && view.rematch) return goTo(view.rematch);
  changingFace &&= view.status === "waiting";
  if (view.status !== "waiting" || view.seat === null) adding = null;
  if (adding) return show("faces", drawFaces(view, pickForAnother, () => askWhoElse(null)));
  if (!story && (changingFace || needsFace(view))) return show("faces", drawFaces(view, pick, null));
  drawPause(view, command);
  if (view.status === "waiting") return show("room", drawLineUp(view, patient, LINE_UP_TAPS));
  if (!hasBegun(view)) return ended(view);
  if (view.status === "playing") wantsRematch = view.seat === null;
  if (!story) show("table");
  story ??= new Story(view, sendMove, command, ended);
  story.update(view, events);
}

/**
 * @param {string} screen
 * @param {string} [line] Said unless it just has been.
 */
function show(screen, line = "") {
  for (const id of SCREENS) byId(id).hidden = id !== screen;
  if (line && line !== lastLine) say(line);
  lastLine = line;
}

/** @param {View} view */
function ended(view) {
  const won = view.winners.some((seat) => view.device_seats.includes(seat));
  if (byId("ending").hidden) playSound(won ? "win" : "over");
  show("ending", drawEnding(view));
}

/**
 * Small children tap many times.
 * @param {() => Promise<unknown>} act
 */
async function once(act) {
  if (busy || !arrived) return;
  busy = true;
  await act().finally(() => (busy = false));
}

function changeFace() {
  changingFace = true;
  update(connection.view);
}

/** @param {"here" | "alone" | null} how */
function askWhoElse(how) {
  adding = how;
  update(connection.view);
}

/** @param {string} face */
function pickForAnother(face) {
  once(async () => {
    if (await addPlayer(connection.view, command, { face, own_device: adding === "alone" })) askWhoElse(null);
  });
}

/** @param {string} face */
function pick(face) {
  once(async () => {
    if (connection.view.seat === null) return sitDown(face);
    if (!(await command("face", { face })) || !changingFace) return;
    changingFace = false;
    update(connection.view);
  });
}

/**
 * For what a socket cannot do: make a guest of a visitor, or open a table.
 * @param {string} address
 * @param {Record<string, string>} fields
 * @returns {Promise<string | null>} The table that it led to, unless it was refused.
 */
async function post(address, fields) {
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: pageData("csrf") });
  const request = { method: "POST", body, headers: { Accept: "application/json" } };
  try {
    const response = await fetchInTime(address, request, POST_MS);
    const table = response.ok && new URL(response.url).pathname.match(/^\/tables\/(\w+)\//);
    if (table) return table[1];
    warn((await response.json()).detail);
  } catch {
    warn(gettext("The connection was lost. Try again when it is back."));
  }
  return null;
}

/** @param {string} face */
async function sitDown(face) {
  if (await post(location.href, { face })) goTo(connection.view.id);
}

async function playAgain() {
  const { can, id } = connection.view;
  if (can.includes("rematch")) {
    wantsRematch = await command("rematch");
    return update(connection.view);
  }
  const next = await post(pageData("nextUrl"), { after: id });
  if (next) goTo(next);
}

/** A page in the background keeps its socket, and the others would wait for it for ever. */
function visibilityChanged() {
  clearTimeout(dozing);
  story?.hideCards();
  if (document.hidden) dozing = setTimeout(doze, HIDDEN_MS);
  else if (asleep) [asleep, connection] = [false, connectTo(connection.view)];
}

function doze() {
  const { status, settings } = connection.view;
  asleep = status === "playing" && Boolean(settings.little_ones);
  if (asleep) connection.stop();
  else dozing = setTimeout(doze, HIDDEN_MS);
}

/**
 * @param {State} state
 * @param {string} reason
 */
function stateChanged(state, reason) {
  byId("live").dataset.state = state;
  tellOfConnection(state, reason);
}

for (const holder of document.querySelectorAll("[data-sign]")) {
  holder.prepend(sign(/** @type {"lock"} */ (holder.getAttribute("data-sign"))));
}
for (const closer of document.querySelectorAll("[data-icon=cross]")) closer.append(icon("cross"));
byId("start").addEventListener("click", () => once(() => start(connection.view, command)));
byId("own-seat-button").addEventListener("click", () => askWhoElse("alone"));
byId("again").addEventListener("click", () => once(playAgain));
// If the clock gave the seat to a bot, any tap takes it back.
addEventListener("click", () => {
  const { can, paused, players } = connection.view;
  const seat = sharers(connection.view).find((each) => players[each]?.stand_in);
  if (paused || seat === undefined) return;
  if (can.includes("return")) command("return");
  else command("hand-over", { seat });
});
// A stray swipe back lands on this same page. Browsers honour an entry only if a tap made it.
addEventListener("click", () => history.state || history.pushState("playing", ""));
document.addEventListener("visibilitychange", visibilityChanged);
addEventListener("popstate", keepAddress);
setUpSound();
setUpVoice();
setUpPause(command);
update(connection.view, connection.view.log);
