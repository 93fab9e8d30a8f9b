/**
 * Keeps the rules and the offline page, and shows the notifications that the site pushes.
 *
 * The cache is written only while installing, with what is the same for every visitor. No answer
 * to a page's own request is ever stored, so neither is a hand. Pages always come from the network
 * if it is there, and the server keeps old releases' files, so a new worker can take over at once.
 */

/**
 * `release` is set by /service-worker.js, which imports this file.
 * @type {ServiceWorkerGlobalScope & {release: Record<"version" | "copies" | "offline" | "probe", string>}}
 */
const worker = /** @type {any} */ (self);
const { release } = worker;

const PREFIX = "fish-";
const CACHE = PREFIX + release.version;
const NAMED_BY_CONTENT = /^\/static\/.+\.[0-9a-f]{12}\.\w+$|^\/languages\/[\w-]+\/messages\.js\?v=/;
/** In an attribute, an import or a style sheet. */
const QUOTED_ADDRESS = /"((?:\/|\.\.?\/)[^"#\s]+)/g;
/** What a proxy answers while the site behind it is down. */
const UNAVAILABLE = [502, 503, 504];
const [BEFORE_A_PROBE_MS, FOR_A_PROBE_MS, PATIENCE_MS] = [1500, 2500, 30_000];

/** @param {URL} url */
const isKeptForEver = (url) =>
  url.origin === location.origin && NAMED_BY_CONTENT.test(url.pathname + url.search);

/** @type {(text: string, base: string) => string[]} */
const filesNamedIn = (text, base) =>
  [...text.matchAll(QUOTED_ADDRESS)]
    .map(([, address]) => new URL(address, base))
    .filter(isKeptForEver)
    .map(({ href }) => href);

/**
 * As in js/lib/requests.js, which a classic worker cannot import.
 * @type {(address: string, options: RequestInit) => Promise<Response>}
 */
async function fetchInTime(address, options) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, { ...options, signal: request.signal });
    await response.clone().arrayBuffer();
    return response;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * With credentials, for a proxy that wants a password. One that wants a log-in redirects to it.
 * @param {string} address
 */
async function download(address) {
  const response = await fetchInTime(address, { priority: "low", redirect: "error" });
  if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
  return response;
}

/** One request at a time. If any fails, the old worker stays, and the next visit tries again. */
async function install() {
  if (await stored(release.offline)) return; // Only this file has changed.
  const copies = await download(release.copies);
  if (copies.headers.get("Copies-Version") !== release.version) {
    throw new Error("A process of another release answered.");
  }
  /** @type {Record<string, string>} */
  const pages = await copies.json();
  const cache = await caches.open(CACHE);
  const files = new Set(Object.values(pages).flatMap((page) => filesNamedIn(page, location.href)));
  for (const file of files) {
    const response = await download(file);
    if (/\.(js|css)$/.test(file)) {
      for (const needed of filesNamedIn(await response.clone().text(), file)) files.add(needed);
    }
    await cache.put(file, response);
  }
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": copies.headers.get("Content-Security-Policy") ?? "",
  };
  // The offline page goes last, as the sign that all is there.
  const { [release.offline]: offline, ...others } = pages;
  for (const [path, page] of [...Object.entries(others), [release.offline, offline]]) {
    await cache.put(path, new Response(page, { headers }));
  }
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * Storage that fails must not take the site with it.
 * @param {string} address
 */
const stored = (address) =>
  caches.match(address, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

/** @type {(milliseconds: number) => Promise<false>} */
const timeUp = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds, false));

/** How long the site last took to answer. A slow line is taken for a dead one only once. */
let slowness = 0;

/** Any answer shows that the line is alive. With no credentials, none asks for a password. */
async function probe() {
  const began = performance.now();
  try {
    await fetchInTime(release.probe, { method: "HEAD", cache: "no-store", credentials: "omit" });
  } catch {
    return false;
  }
  slowness = performance.now() - began;
  return true;
}

/**
 * On a dead signal a request hangs, as it does at a slow server. Only the server answers a probe.
 * @param {FetchEvent} event
 * @returns {Promise<Response | false>}
 */
async function fromNetwork(event) {
  const began = performance.now();
  const page = fetch(event.request).catch(() => /** @type {const} */ (false));
  const settled = page.then(() => true);
  while (!(await Promise.race([settled, timeUp(BEFORE_A_PROBE_MS)]))) {
    const alive = probe();
    event.waitUntil(alive);
    if (!(await Promise.race([settled, alive, timeUp(FOR_A_PROBE_MS + 2 * slowness)]))) return false;
  }
  slowness = Math.min(slowness, performance.now() - began);
  return page;
}

/** @param {FetchEvent} event */
async function pageFor(event) {
  const page = await fromNetwork(event);
  if (page && !UNAVAILABLE.includes(page.status)) return page;
  const copy = await stored(new URL(event.request.url).pathname);
  // The site's own page for an outage says more than ours, and also comes back by itself.
  if (!copy && page && page.headers.has("Refresh")) return page;
  return copy ?? (await stored(release.offline)) ?? (page || Response.error());
}

/**
 * Back to the form's own page if it fails, so that trying again sends nothing unasked.
 * @param {Request} request
 */
const sendForm = (request) =>
  fetch(request).catch(() => Response.redirect(request.referrer || "/", 303));

/**
 * Every push shows something, or Safari would end the subscription.
 * @param {{title: string, body: string, tag: string, occasion: number, url: string,
 *   everywhere: boolean, lang: string, icon: string}} message See games/notifications/deliveries.py.
 */
async function notify({ title, body, tag, lang, icon, ...data }) {
  const [shown] = await worker.registration.getNotifications({ tag });
  // The site sends a copy if a push service's answer was lost. That takes its place in silence.
  const options = { body, tag, lang, icon, data, renotify: shown?.data?.occasion !== data.occasion };
  await worker.registration.showNotification(title, options);
}

/** @param {string} path */
async function bringBack(path) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => [path, `${path}pictures/`].includes(new URL(url).pathname));
  await (page ? page.focus() : worker.clients.openWindow(path));
}

worker.addEventListener("install", (event) => {
  event.waitUntil(install().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") {
    if (request.method === "GET") event.respondWith(pageFor(event));
    // A form is left to the browser, which can send it again, unless it has no hope.
    else if (!navigator.onLine) event.respondWith(sendForm(request));
  } else if (request.method === "GET" && isKeptForEver(new URL(request.url))) {
    event.respondWith(stored(request.url).then((file) => file ?? fetch(request)));
  }
});

worker.addEventListener("push", (event) => event.waitUntil(notify(event.data?.json())));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringBack(event.notification.data.url ?? "/"));
});
