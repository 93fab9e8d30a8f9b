/** What followed the last move, such as a draw or a book. The board shows only the move itself. */

import { isMove, lastMove } from "../board/positions.js";
import { illustrated } from "../board/prose.js";
import { sentence } from "../board/sentences.js";
import { byId } from "./page.js";
import { castOf } from "./view.js";

/** @import { GameEvent } from "../board/types.js" */
/** @import { View } from "./types.js" */

/** @param {View} view A whole view. */
export function restartAftermath(view) {
  byId("ticker").replaceChildren();
  for (const event of lastMove(view.log)) addToAftermath(event, view);
}

/**
 * @param {GameEvent} event
 * @param {View} view
 */
export function addToAftermath(event, view) {
  if (isMove(event)) byId("ticker").replaceChildren();
  if (event.type !== "drew" && event.type !== "booked") return;
  byId("ticker").append(...illustrated((cast) => sentence(event, cast), castOf(view)), " ");
}
