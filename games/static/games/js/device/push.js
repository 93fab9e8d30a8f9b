/** The switch for notifications on this device. The browser asks for leave only after a tap. */

import { el, fill } from "../lib/dom.js";
import { gettext } from "../lib/messages.js";
import { fetchInTime, inTime } from "../lib/requests.js";

/** @typedef {{key: string, endpoint: string | null, failing: boolean}} Stored */

const places = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-notify]")]);
const { url = "", csrf = "", overview = "" } = places[0]?.dataset ?? {};
const { worker = "" } = document.documentElement.dataset;
const supported = isSecureContext && worker !== "" && "PushManager" in window && "Notification" in window;
/** An iPhone or an iPad pushes only to a site on its Home Screen. */
const mustInstall =
  isSecureContext &&
  !supported &&
  (/iPhone|iPad/.test(navigator.userAgent) || (/Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1)) &&
  !matchMedia("(display-mode: standalone)").matches;

/** The site's answer, in words for the reader. */
class Refused extends Error {}

const installFirst = () =>
  gettext("On an iPhone or an iPad, install the site first: tap Share, then “Add to Home Screen”, and open it from there.");
const blocked = () => gettext("This browser blocks notifications from the site. Allow them in its settings.");

/** @param {RequestInit} [options] */
async function ask(options) {
  const response = await fetchInTime(url, { ...options, redirect: "manual" });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Refused(detail ?? gettext("That did not work. Reload the page, and try again."));
}

/** @returns {Promise<Stored>} */
const stored = async () => (await ask()).json();

/** @param {Record<string, string>} fields */
const store = (fields) =>
  ask({ method: "POST", body: new URLSearchParams({ ...fields, csrfmiddlewaretoken: csrf }) });

const subscription = async () => (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();

/** Always a new one, since an old one may be dead or someone else's. */
async function subscribe() {
  const { key } = await stored();
  await navigator.serviceWorker.register(worker);
  const { pushManager } = await inTime(navigator.serviceWorker.ready);
  let fresh;
  try {
    await inTime(subscription().then((old) => old?.unsubscribe()));
    const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    fresh = await inTime(pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes }));
  } catch {
    throw new Refused(gettext("This browser could not reach its push service. Try again later."));
  }
  await store({ ...fresh.toJSON().keys, endpoint: fresh.endpoint, page: location.pathname });
  dispatchEvent(new Event("subscribed"));
}

/**
 * @param {boolean} on
 * @param {{busy?: boolean, words?: string}} [state]
 */
function draw(on, { busy = false, words = "" } = {}) {
  for (const place of places) {
    const box = /** @type {HTMLInputElement} */ (place.querySelector("input"));
    box.checked = on;
    box.disabled = !supported;
    box.setAttribute("aria-busy", String(busy));
    const elsewhere = words && !busy && location.pathname !== overview;
    const link = elsewhere && el("a", { href: overview }, gettext("Choose how to be told"));
    fill(/** @type {HTMLElement} */ (place.querySelector("[role=status]")), words, link && " ", link);
  }
}

let changing = false;

/**
 * Call it straight from a tap, or Safari will not ask.
 * @param {boolean} on
 * @returns {Promise<string>} Why it could not be done, if so.
 */
export async function turn(on) {
  if (mustInstall) return installFirst();
  changing = true;
  draw(on, { busy: true, words: on ? gettext("Turning notifications on…") : "" });
  let words = "";
  try {
    if (!on) {
      await store({});
      subscription().then((old) => old?.unsubscribe()).catch(() => {});
    } else if ((await Notification.requestPermission()) === "granted") await subscribe();
    else words = blocked();
  } catch (error) {
    words = error instanceof Refused ? error.message : gettext("The site could not be reached. Check your connection.");
  }
  changing = false;
  draw(words ? !on : on, { words });
  return words;
}

/** Whether they are on. A browser may renew its subscription by itself, and is then followed. */
async function check() {
  if (!supported) {
    const words = mustInstall ? installFirst() : gettext("This browser cannot get notifications from the site.");
    draw(false, { words });
    return false;
  }
  const known = Notification.permission === "granted" ? await stored() : null;
  if (!known?.endpoint) {
    draw(false, { words: Notification.permission === "denied" ? blocked() : "" });
    return false;
  }
  const renewed = (await subscription())?.endpoint !== known.endpoint;
  if (renewed) await subscribe();
  const failing = gettext("This browser’s push service is not taking notifications just now. The site keeps trying.");
  draw(true, { words: known.failing && !renewed ? failing : "" });
  return true;
}

async function start() {
  if (places.length === 0) return false;
  const on = await check().catch(() => false);
  const offered = !on && (mustInstall || (supported && Notification.permission !== "denied"));
  for (const place of places) {
    const box = /** @type {HTMLInputElement} */ (place.querySelector("input"));
    box.addEventListener("click", (event) => changing && event.preventDefault());
    box.addEventListener("change", () => turn(box.checked));
    const useful = supported || mustInstall || location.pathname === overview;
    place.hidden = place.dataset.notify === "offer" ? !offered : !useful;
  }
  return offered;
}

/** Whether they are off here, and could be turned on. */
export const worthOffering = start();
