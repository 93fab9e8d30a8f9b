/**
 * How each event is acted out. A scene is a generator that yields whenever it waits for something
 * to move, so the board can drop it at any of those points.
 */

import { groupOf } from "./groups.js";
import { withCards, withoutCards } from "./positions.js";

/** @import { Motion } from "./motion.js" */
/** @import { Asked, Booked, Cast, Claimed, Dealt, Drew, GameEvent, Position } from "./types.js" */

/**
 * @typedef {object} Stage What the board lends to a scene.
 * @property {Cast} cast
 * @property {Motion} motion
 * @property {() => Position} now
 * @property {Position} after The position once the whole move is over.
 * @property {(position: Position) => void} draw
 * @property {(answered?: boolean) => void} tell Puts the event in the middle of the table.
 * @property {(seat: number) => Element} face
 * @property {(seat: number, card?: string | null) => Element} hand
 * @property {(owner: number | null) => Element} books
 * @property {Element} pond
 * @property {Element} middle
 *
 * @typedef {Generator<Promise<void>, void, void>} Scene
 */

/**
 * @param {GameEvent} event
 * @param {Stage} stage
 * @returns {Scene}
 */
export function* scene(event, stage) {
  switch (event.type) {
    case "dealt":
      return yield* deal(event, stage);
    case "asked":
      return yield* ask(event, stage);
    case "drew":
      return yield* draw(event, stage);
    case "booked":
      return yield* book(event, stage);
    case "claimed":
      return yield* claim(event, stage);
    case "passed":
      stage.tell();
      return yield stage.motion.pause(900);
    case "ended":
      return stage.tell();
  }
}

/** @type {(event: Dealt, stage: Stage) => Scene} */
function* deal({ counts, pond, hands }, stage) {
  const { after } = stage;
  const empty = { ...after, turn: null, books: [], winners: [], scores: counts.map(() => 0), pond };
  const noCards = after.hands.map((hand) => hand && []);
  stage.draw({ ...empty, counts: counts.map(() => 0), hands: noCards });
  const round = counts.map((_, seat) => ({ card: null, from: stage.middle, to: stage.hand(seat) }));
  const flights = [...round, ...round, ...round];
  yield stage.motion.fly(flights, { stagger: 600 / flights.length });
  stage.draw({ ...empty, counts, hands: after.hands.map((hand, seat) => hand && hands[seat]) });
  stage.tell();
}

/** @type {(event: Asked, stage: Stage) => Scene} */
function* ask(event, stage) {
  const { seat, target, cards } = event;
  const { motion, cast } = stage;
  stage.tell(false);
  const unmark = motion.mark(stage.face(target));
  // Nobody needs time to read their own question.
  yield motion.pause(seat === cast.you ? 550 : 950);
  stage.tell();
  yield motion.pause(cards.length > 0 ? 200 : 600);
  if (cards.length > 0) {
    const flights = cards.map((card) => ({
      card, from: stage.hand(target, card), to: stage.hand(seat, card),
    }));
    const flight = motion.fly(flights);
    stage.draw(withoutCards(stage.now(), target, cards));
    yield flight;
    stage.draw(withCards(stage.now(), seat, cards));
  }
  unmark();
}

/** @type {(event: Drew, stage: Stage) => Scene} */
function* draw({ seat, count, cards, lucky }, stage) {
  const seen = lucky || stage.now().hands[seat] ? cards : null;
  const flights = Array.from({ length: count }, (_, at) => {
    const card = seen?.[at] ?? null;
    return { card, from: stage.pond, to: stage.hand(seat, card) };
  });
  stage.draw({ ...stage.now(), pond: stage.now().pond - count });
  stage.tell();
  yield stage.motion.fly(flights, lucky ? { via: stage.middle } : {});
  stage.draw(withCards(stage.now(), seat, seen, count));
}

/** @type {(event: Booked, stage: Stage) => Scene} */
function* book({ seat, group, cards }, stage) {
  const to = stage.books(seat);
  const flights = cards.map((card) => ({ card, from: stage.hand(seat, card), to }));
  const flight = stage.motion.fly(flights, { via: stage.middle });
  stage.draw(withoutCards(stage.now(), seat, cards));
  stage.tell();
  yield flight;
  const books = [...stage.now().books, { group, owner: seat }];
  stage.draw({ ...stage.now(), books, scores: stage.after.scores });
}

/** @type {(event: Claimed, stage: Stage) => Scene} */
function* claim({ seat, group, actual, team }, stage) {
  const { cards } = groupOf(stage.cast.rules, group);
  stage.tell(false);
  const unmark = stage.motion.mark(stage.face(seat));
  yield stage.motion.pause(1000);
  unmark();
  const flights = cards.map((card) => ({
    card, from: stage.hand(actual[card], card), to: stage.books(team),
  }));
  const flight = stage.motion.fly(flights, { via: stage.middle });
  stage.draw(cards.reduce((now, card) => withoutCards(now, actual[card], [card]), stage.now()));
  stage.tell();
  yield flight;
  const books = [...stage.now().books, { group, owner: team }];
  stage.draw({ ...stage.now(), books, scores: stage.after.scores });
  yield stage.motion.pause(500);
}
