/** A replay's frames from one viewpoint. The server has said who saw what. */

import { illustrated } from "../board/prose.js";
import { claimInBrief, gameOver, sentence } from "../board/sentences.js";
import { gettext } from "../lib/messages.js";

/** @import { Game, Viewpoint } from "./types.js" */

/**
 * @param {Game} game
 * @param {number} move
 * @param {Viewpoint} view
 */
export function positionAt(game, move, view) {
  const { position } = game.frames[move];
  const hands = position.hands.map((hand, seat) => (view === "all" || view === seat ? hand : null));
  return { ...position, hands };
}

/**
 * @param {Game} game
 * @param {number} move
 * @param {Viewpoint} view
 */
export function eventsAt(game, move, view) {
  return game.frames[move].events.map((event) => {
    const saw = view === "all" || event.seen_by?.some((seat) => seat === view);
    return (saw && event.whole) || event.public;
  });
}

/**
 * A move in words and pictures. Who held what in a claim is left to the board, which shows it better.
 * @param {Game} game
 * @param {number} move
 * @param {Viewpoint} view
 */
export function storyOf(game, move, view) {
  const events = eventsAt(game, move, view).filter((event) => event.type !== "ended");
  return illustrated((cast) => {
    const told = events.map((event) =>
      event.type === "claimed" ? claimInBrief(event, cast) : sentence(event, cast),
    );
    return [...told, ...(move === game.frames.length - 1 ? [gameOver(cast)] : [])].join(" ");
  }, game);
}

/**
 * Says so if a move was not the choice of the person in that seat.
 * @param {Game} game
 * @param {number} move
 */
export function makerNote(game, move) {
  const { by, events } = game.frames[move];
  const first = events[0].public;
  if (by === "timeout") return gettext("out of time");
  if (by === "replay") return gettext("from a replay");
  return by === "bot" && "seat" in first && game.players[first.seat].kind !== "bot"
    ? gettext("by a bot")
    : "";
}
