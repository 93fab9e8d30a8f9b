/** A form that comes back refused opens at its first error, which on a phone may be far down. */

const error =
  document.querySelector("main .field__error:not(:empty)") ??
  document.querySelector("main .notice--error:not(:empty)");

if (error) {
  const folded = error.closest("details");
  if (folded) folded.open = true;
  const field = error.closest(".field")?.querySelector("input, select, textarea");
  if (field instanceof HTMLElement) field.focus({ preventScroll: true });
  error.scrollIntoView({ block: "center", behavior: "instant" });
}

export {};
