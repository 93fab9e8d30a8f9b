/**
 * A button with `data-confirm="The question?"` and `data-confirm-text="What follows."` asks before
 * it sends its form.
 */

import { confirmed } from "./lib/confirm.js";

for (const button of document.querySelectorAll("button")) {
  const { confirm: title, confirmText: text = "" } = button.dataset;
  if (!title) continue;
  let agreed = false;
  button.addEventListener("click", async (click) => {
    if (agreed) return;
    click.preventDefault();
    agreed = await confirmed({ title, text, yes: button.textContent ?? "" });
    // Safari 15 has no `requestSubmit`.
    if (agreed) button.click();
    agreed = false;
  });
}
