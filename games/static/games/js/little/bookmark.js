/** The last move told in full. A reload goes on from it, so an untapped card stays in the pond. */

const KEY = "picture-table";

/** @param {string} table */
export function lastTold(table) {
  try {
    const [id, move] = localStorage.getItem(KEY)?.split(" ") ?? [];
    return id === table ? Number(move) : null;
  } catch {
    return null;
  }
}

/** @type {(table: string, move: number) => void} */
export function markTold(table, move) {
  try {
    localStorage.setItem(KEY, `${table} ${move}`);
  } catch {
    // With storage full or forbidden, a reload shows the game as it stands.
  }
}
