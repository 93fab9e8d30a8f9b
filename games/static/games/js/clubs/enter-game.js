/** Narrows a long list of members as a name is typed. */

const find = /** @type {HTMLInputElement | null} */ (document.getElementById("find"));
const rows = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#people > li"));

find?.addEventListener("input", () => {
  const wanted = find.value.trim().toLowerCase();
  for (const row of rows) row.hidden = !row.dataset.name?.toLowerCase().includes(wanted);
});

// Enter would send the form, half filled in.
find?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
