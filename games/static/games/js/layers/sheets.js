/** Which sheet is on top. A sheet is any modal `<dialog>`, and `data-closes` in one closes it. */

/** @type {HTMLDialogElement[]} In the order of opening, which the document's order is not. */
let stack = [];

export function topSheet() {
  const open = [...document.querySelectorAll("dialog")].filter((sheet) => sheet.open);
  stack = [...new Set([...stack.filter((sheet) => open.includes(sheet)), ...open])];
  return stack.at(-1) ?? null;
}

/** @param {() => void} listener Called when any sheet opens or closes. */
export function watchSheets(listener) {
  new MutationObserver(listener).observe(document.body, { subtree: true, attributeFilter: ["open"] });
}

watchSheets(topSheet);
document.addEventListener("click", (click) => {
  // By its path, since the button's own handler may have redrawn it.
  const path = click.composedPath().filter((step) => step instanceof HTMLElement);
  if (!path.some((step) => step.hasAttribute("data-closes"))) return;
  path.find((step) => step instanceof HTMLDialogElement)?.close();
});
