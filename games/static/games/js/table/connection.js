/** The socket, and the view that it keeps up to date through any trouble with the network. */

import { gettext } from "../lib/messages.js";
import { ReconnectingSocket } from "../lib/socket.js";
import { SentMove, moveLeftOver, tellIfRefused } from "./sent-move.js";

/** @import { Loss } from "../lib/socket.js" */
/** @import { GameEvent } from "../board/types.js" */
/** @import { Reply, View } from "./types.js" */

/**
 * @typedef {"connecting" | "live" | "reconnecting" | "closed"} State
 *
 * @typedef {object} Listener
 * @property {(view: View) => void} replaced A whole view came, and there may have been a gap.
 * @property {(view: View, events: GameEvent[], by: string | null) => void} updated
 * @property {(seat: number, text: string) => void} said
 * @property {(state: State, reason: string) => void} stateChanged
 */

const REPLY_MS = 8000;
/** An `ok` or a heartbeat may overtake the update that it refers to. */
const OVERTAKING_MS = 1000;
const SYNC = { type: "sync" };

/** @type {Reply} */
const OFFLINE = {
  type: "error",
  code: "offline",
  detail: gettext("The connection was lost. Try again when it is back."),
};

export class Connection {
  /** @type {State} */
  #state = "connecting";
  /** @type {Map<number, {message: {type: string}, move: SentMove | null, settle: (reply: Reply) => void}>} */
  #unanswered = new Map();
  #lastRef = 0;
  #begun = false;
  #socket;
  #listener;

  /**
   * @param {View} view The view that the page came with.
   * @param {Listener} listener
   */
  constructor(view, listener) {
    this.view = view;
    this.#listener = listener;
    this.#socket = new ReconnectingSocket(`/ws/tables/${view.id}/`, {
      received: (message) => this.#receive(message),
      lost: (loss) => this.#lose(loss),
      ping: SYNC,
    });
  }

  start() {
    this.#socket.start();
  }

  stop() {
    this.#socket.stop();
    this.#state = "closed";
    for (const ref of this.#unanswered.keys()) this.#settle(ref, OFFLINE);
  }

  /**
   * Sends a move or a command. A move waits for the connection and is sent until it is answered,
   * since the server plays two copies once. A command could happen twice, so it is never repeated.
   * @param {{type: string} & Record<string, unknown>} message
   * @returns {Promise<Reply>}
   */
  send(message) {
    return this.#send(message, this.view.moves);
  }

  /**
   * @param {{type: string} & Record<string, unknown>} message
   * @param {number} moves How many moves had been made when it was first sent.
   * @returns {Promise<Reply>}
   */
  #send(message, moves) {
    const mayWait = this.#state === "connecting" || message.type === "action";
    if (this.#state === "closed" || (this.#state !== "live" && !mayWait)) {
      return Promise.resolve(OFFLINE);
    }
    return new Promise((settle) => {
      const ref = ++this.#lastRef;
      const { view } = this;
      const move = message.type === "action" ? new SentMove(view, { message, seat: view.seat, moves }) : null;
      this.#unanswered.set(ref, { message, move, settle });
      if (this.#state === "live") this.#transmit(ref, message);
    });
  }

  /**
   * @param {number} ref
   * @param {object} message
   */
  #transmit(ref, message) {
    const giveUp = this.#socket.send({ ...message, ref });
    setTimeout(() => this.#unanswered.has(ref) && giveUp(), REPLY_MS);
  }

  /** @param {Loss} loss */
  #lose({ forGood, reason }) {
    for (const [ref, { message }] of this.#unanswered) {
      if (forGood || message.type !== "action") this.#settle(ref, OFFLINE);
    }
    this.#become(forGood ? "closed" : "reconnecting", reason);
  }

  /** @param {any} message */
  #receive(message) {
    const { type, events, by, ...fields } = message;
    if (type === "view") {
      this.#replace(fields);
    } else if (type === "update") {
      if (fields.seq > this.view.seq + 1) this.#sync();
      else if (fields.seq > this.view.seq) this.#merge(fields, events, by);
    } else if (type === "said") {
      this.#listener.said(message.seat, message.text);
    } else {
      // These change without a new `seq`: a resting clock starts again when a player comes back.
      if (message.present && message.seq === this.view.seq) this.#merge(fields, [], null);
      else if (message.present) this.#merge({ present: message.present }, [], null);
      if (message.seq > this.view.seq) {
        setTimeout(() => message.seq > this.view.seq && this.#sync(), OVERTAKING_MS);
      }
      this.#settle(message.ref, message);
    }
  }

  /** @param {View} view */
  #replace(view) {
    this.view = view;
    const leftOver = !this.#begun && this.#unanswered.size === 0 && moveLeftOver(view);
    this.#begun = true;
    if (leftOver) this.#send(leftOver.message, leftOver.moves).then(tellIfRefused);
    this.#hear(view.log);
    this.#listener.replaced(view);
    if (this.#state === "live") return;
    this.#become("live", "");
    for (const [ref, { message }] of this.#unanswered) this.#transmit(ref, message);
  }

  /**
   * @param {Partial<View>} fields
   * @param {GameEvent[]} events
   * @param {string | null} by
   */
  #merge(fields, events, by) {
    this.view = { ...this.view, ...fields };
    this.#hear(events);
    this.#listener.updated(this.view, events, by);
  }

  /** @param {GameEvent[]} events */
  #hear(events) {
    for (const { move } of this.#unanswered.values()) move?.hear(this.view, events);
  }

  #sync() {
    if (this.#state === "live") this.#socket.send(SYNC);
  }

  /**
   * @param {number} ref
   * @param {Reply} reply
   */
  #settle(ref, reply) {
    const { move, settle } = this.#unanswered.get(ref) ?? {};
    settle?.(move?.outcome(reply, this.view) ?? reply);
    this.#unanswered.delete(ref);
  }

  /**
   * @param {State} state
   * @param {string} reason
   */
  #become(state, reason) {
    this.#state = state;
    this.#listener.stateChanged(state, reason);
  }
}
