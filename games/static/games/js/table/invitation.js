/** Copying and sharing the table's link. */

import { gettext } from "../lib/messages.js";
import { announce, byId } from "./page.js";

const COPIED_MS = 2500;

export function setUpInvitation() {
  const link = /** @type {HTMLInputElement} */ (byId("invitation-link"));
  const copy = byId("copy-button");
  const label = copy.textContent;
  link.addEventListener("focus", () => link.select());
  copy.addEventListener("click", async () => {
    const copied = await copyFrom(link);
    copy.textContent = copied ? gettext("Copied") : gettext("Copy it by hand");
    announce(
      copied ? gettext("The link is copied.") : gettext("The link is selected, ready to copy."),
    );
    setTimeout(() => (copy.textContent = label), COPIED_MS);
  });

  const share = document.getElementById("share-button");
  if (!share) return;
  share.hidden = !("share" in navigator);
  share.addEventListener("click", () => {
    // Closing the share sheet rejects the promise, and is nobody's fault.
    navigator.share({ text: share.dataset.text, url: link.value }).catch(() => {});
  });
}

/** @param {HTMLInputElement} link */
async function copyFrom(link) {
  try {
    await navigator.clipboard.writeText(link.value);
    return true;
  } catch {
    // A site on a home network has no HTTPS, and so no clipboard API.
    link.select();
    return document.execCommand("copy");
  }
}
