/**
 * A button with `data-confirm="The question?"` and `data-confirm-text="What follows."` asks before
 * it sends its form.
 */

import { confirmed } from "./lib/confirm.js";

let agreed = false;

document.addEventListener("click", async (click) => {
  const button = /** @type {Element} */ (click.target).closest("button");
  const { confirm: title, confirmText: text = "" } = button?.dataset ?? {};
  if (!button || !title || agreed) return;
  click.preventDefault();
  agreed = await confirmed({ title, text, yes: button.textContent ?? "" });
  // Safari 15 has no `requestSubmit`.
  if (agreed) button.click();
  agreed = false;
});
