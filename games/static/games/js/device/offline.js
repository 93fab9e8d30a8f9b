/** Installs the service worker. Plain HTTP has none, and the site works without. */

const TABLE_FIRST_MS = 4000;

const { worker, copy } = document.documentElement.dataset;

if (copy !== undefined) {
  addEventListener("online", () => location.reload());
} else if (worker) {
  const register = () => navigator.serviceWorker?.register(worker).catch(() => {});
  const delay = document.body.matches(".table-page") ? TABLE_FIRST_MS : 0;
  addEventListener("load", () => setTimeout(register, delay));
}
