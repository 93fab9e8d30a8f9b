/**
 * Keeps the rules and the offline page, and brings back a page whose notification is tapped.
 *
 * The cache is written only while installing, with what is fetched without credentials. No answer
 * to a page's own request is ever stored, so neither is a hand. Pages always come from the network
 * if it is there, and the server keeps old releases' files, so a new worker can take over at once.
 */

/**
 * `release` is set by /service-worker.js, which imports this file.
 * @type {ServiceWorkerGlobalScope & {release: {version: string, copies: string, offline: string}}}
 */
const worker = /** @type {any} */ (self);
const { release } = worker;

const PREFIX = "fish-";
const CACHE = PREFIX + release.version;
const NAMED_BY_CONTENT = /^\/static\/.+\.[0-9a-f]{12}\.\w+$|^\/languages\/[\w-]+\/messages\.js\?v=/;
/** In an attribute, an import or a style sheet. */
const QUOTED_ADDRESS = /"((?:\/|\.\.?\/)[^"#\s]+)/g;
const ANONYMOUS = /** @type {const} */ ({ credentials: "omit", priority: "low" });

/** @param {URL} url */
const isKeptForEver = (url) =>
  url.origin === location.origin && NAMED_BY_CONTENT.test(url.pathname + url.search);

/** @type {(text: string, base: string) => string[]} */
const filesNamedIn = (text, base) =>
  [...text.matchAll(QUOTED_ADDRESS)]
    .map(([, address]) => new URL(address, base))
    .filter(isKeptForEver)
    .map(({ href }) => href);

/** @param {string} address */
async function download(address) {
  const response = await fetch(address, ANONYMOUS);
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

/** @param {Request} request */
async function pageFor(request) {
  try {
    return await fetch(request);
  } catch {
    // Back to the form's own page, so that trying again sends nothing unasked.
    if (request.method !== "GET") return Response.redirect(request.referrer || "/", 303);
    const copy = await stored(new URL(request.url).pathname);
    return copy ?? (await stored(release.offline)) ?? Response.error();
  }
}

/** @param {string} address */
async function bringBack(address) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => new URL(url).pathname === new URL(address).pathname);
  await (page ? page.focus() : worker.clients.openWindow(address));
}

worker.addEventListener("install", (event) => {
  event.waitUntil(install().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") {
    // A form is left to the browser, which can send it again, unless it has no hope.
    if (request.method === "GET" || !navigator.onLine) event.respondWith(pageFor(request));
  } else if (request.method === "GET" && isKeptForEver(new URL(request.url))) {
    event.respondWith(stored(request.url).then((file) => file ?? fetch(request)));
  }
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringBack(event.notification.data));
});
