/** Sharing a place in a replay: its link, and for a public game the markup that embeds it. */

import { warn } from "../layers/shelf.js";
import { gettext } from "../lib/messages.js";
import { addressOf } from "./place.js";

/** @import { Place } from "./types.js" */

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("share-dialog"));
const snippet = /** @type {HTMLTextAreaElement | null} */ (document.getElementById("share-snippet"));

/** @param {Place} place */
export async function share(place) {
  // On a phone the story would hide the move that the link is for.
  const address = addressOf(place.move && place.tab === "story" ? { ...place, tab: "moves" } : place);
  const copied = await copy(address);
  if (copied && !snippet) return warn(gettext("Link copied"));
  field("share-address").value = address;
  field("share-status").textContent = copied ? gettext("Link copied") : "";
  if (snippet) snippet.value = frameFor(place, snippet.dataset);
  dialog.showModal();
  field("share-address").select();
}

/**
 * @param {Place} place
 * @param {DOMStringMap} about
 */
function frameFor({ move, view }, { url = "", title = "" }) {
  const source = new URL(url + new URL(addressOf({ move, view })).search, location.href);
  source.searchParams.set("language", document.documentElement.lang);
  const frame = document.createElement("iframe");
  const attributes = { src: source.href, title, width: "100%", height: "560", loading: "lazy", frameborder: "0" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false; // Plain HTTP, as on a home network, has no clipboard.
  }
}

document.getElementById("share-copy")?.addEventListener("click", async () => {
  snippet?.select();
  const copied = (await copy(snippet?.value ?? "")) || document.execCommand("copy");
  field("share-status").textContent = copied ? gettext("Code copied") : "";
});
