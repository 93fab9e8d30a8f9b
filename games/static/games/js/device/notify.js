/** Notifications from a hidden page. They can show on a locked screen, so they name no card. */

const OFF = "fish-notifications-off";

const supported = isSecureContext && "Notification" in window;
/** Those that were shown without a worker. @type {Map<string, Notification>} */
const own = new Map();
/** @type {Set<string>} */
const showing = new Set();
/** Keeps a dismissal from overtaking what it dismisses. */
let queue = Promise.resolve();

/** @param {(worker?: ServiceWorkerRegistration) => Promise<void>} step */
function inTurn(step) {
  queue = queue.then(() => navigator.serviceWorker?.getRegistration()).then(step).catch(() => {});
}

function isWanted() {
  if (!supported || Notification.permission !== "granted") return false;
  try {
    return !localStorage.getItem(OFF);
  } catch {
    return true;
  }
}

/**
 * @param {string} tag A later one with this tag takes its place.
 * @param {string} title
 * @param {string} [body]
 */
export function notify(tag, title, body) {
  if (!document.hidden || !isWanted()) return;
  const icon = document.querySelector("[rel=apple-touch-icon]")?.getAttribute("href") ?? "";
  const options = { tag, body, icon, lang: document.documentElement.lang, data: location.href };
  showing.add(tag);
  inTurn(async (worker) => {
    // Phones show them only through a worker.
    if (worker?.active) return worker.showNotification(title, options);
    const notification = new Notification(title, options);
    notification.onclick = () => focus();
    own.set(tag, notification);
  });
}

/** @param {string} tag */
export function dismiss(tag) {
  if (!showing.delete(tag)) return;
  inTurn(async (worker) => {
    own.get(tag)?.close();
    for (const each of (await worker?.getNotifications({ tag })) ?? []) each.close();
  });
}

/** Also those that an earlier page at this address left behind. */
function dismissIfSeen() {
  if (document.hidden || Notification.permission !== "granted") return;
  showing.forEach(dismiss);
  inTurn(async (worker) => {
    for (const each of (await worker?.getNotifications()) ?? []) {
      if (each.data === location.href) each.close();
    }
  });
}

/** @param {Element} label */
function setUpSwitch(label) {
  const box = /** @type {HTMLInputElement} */ (label.querySelector("input"));
  box.addEventListener("change", async () => {
    try {
      localStorage.setItem(OFF, box.checked ? "" : "yes");
    } catch {
      // With storage blocked, the browser's permission alone decides.
    }
    if (box.checked) await Notification.requestPermission();
    label.querySelector("small")?.toggleAttribute("hidden", Notification.permission !== "denied");
    drawSwitches();
  });
  label.removeAttribute("hidden");
}

function drawSwitches() {
  for (const box of document.querySelectorAll("[data-notify] input")) {
    /** @type {HTMLInputElement} */ (box).checked = isWanted();
  }
}

if (supported) {
  document.querySelectorAll("[data-notify]").forEach(setUpSwitch);
  drawSwitches();
  dismissIfSeen();
  document.addEventListener("visibilitychange", dismissIfSeen);
}
