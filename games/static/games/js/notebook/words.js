/** A mark in words. */

import { groupOf } from "../board/groups.js";
import { nameOf } from "../board/sentences.js";
import { gettext } from "../lib/messages.js";

/** @import { Cast } from "../board/types.js" */
/** @import { Mark } from "./marks.js" */

/** @type {(mark: Omit<Mark, "move">, cast: Cast) => string} */
export function markInWords({ subject, holder, mark }, cast) {
  const card = cast.rules.cards[subject]?.phrase ?? groupOf(cast.rules, subject).one ?? "";
  const values = { name: nameOf(holder, cast), card };
  if (mark === "has") return gettext("%(name)s has %(card)s.", values);
  if (mark === "has_not") return gettext("%(name)s does not have %(card)s.", values);
  if (mark === "maybe") return gettext("%(name)s may have %(card)s.", values);
  return gettext("Does %(name)s have %(card)s? No mark.", values);
}
