/** What the server wrote into the recorder's page. */

import { byId } from "../table/page.js";

/** @import { Cast } from "../board/types.js" */
/** @import { Club, LineUp, Player, Variant } from "./types.js" */

/**
 * @type {{
 *   variants: Variant[],
 *   club: Club | null,
 *   members: Player[],
 *   house_rules: Partial<LineUp>,
 *   longest_name: number,
 *   urls: Record<"check" | "save" | "guest" | "login", string>,
 * }}
 */
export const given = JSON.parse(byId("recorder-data").textContent ?? "");

/** @param {string | undefined} name */
export const variantNamed = (name) => given.variants.find((each) => each.name === name) ?? given.variants[0];

/**
 * @param {Pick<LineUp, "variant" | "players">} lineUp
 * @returns {Cast}
 */
export function castFor({ variant, players }) {
  const { rules, sides } = variantNamed(variant);
  return { rules: { ...rules, sides: sides[players.length] }, players };
}
