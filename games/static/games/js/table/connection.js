/** The socket, and the view that it keeps up to date through any trouble with the network. */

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

/** Heartbeats come every 10 s, so this much silence means a dead line. */
const SILENCE_MS = 25_000;
const AFTER_WAKING_MS = 4000;
const REPLY_MS = 8000;
/** An `ok` or a heartbeat may overtake the update that it refers to. */
const OVERTAKING_MS = 1000;
const RETRY_MS = { first: 250, longest: 5000, whenBusy: 15_000 };
const CLOSE = { signedOut: 4401, wrongOrigin: 4403, noTable: 4404, tooMany: 4429 };

/** @type {Reply} */
const OFFLINE = {
  type: "error",
  code: "offline",
  detail: "The connection was lost. Try again when it is back.",
};

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {State} */
  #state = "connecting";
  /** @type {Map<number, {message: {type: string}, settle: (reply: Reply) => void}>} */
  #unanswered = new Map();
  #lastRef = 0;
  #failures = 0;
  #refusedSignIn = false;
  #lastError = "";
  /** One timer serves: while there is a socket it gives up on it, and otherwise it opens one. */
  #timer = 0;
  #listener;

  /**
   * @param {View} view The view that the page came with.
   * @param {Listener} listener
   */
  constructor(view, listener) {
    this.view = view;
    this.#listener = listener;
  }

  start() {
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.#open();
  }

  /**
   * Sends a move or a command. A move waits for the connection and is sent until it is answered,
   * since the server plays two copies once. A command could happen twice, so it is never repeated.
   * @param {{type: string} & Record<string, unknown>} message
   * @returns {Promise<Reply>}
   */
  send(message) {
    const mayWait = this.#state === "connecting" || message.type === "action";
    if (this.#state === "closed" || (this.#state !== "live" && !mayWait)) {
      return Promise.resolve(OFFLINE);
    }
    return new Promise((settle) => {
      const ref = ++this.#lastRef;
      this.#unanswered.set(ref, { message, settle });
      if (this.#state === "live") this.#transmit(ref, message);
    });
  }

  /**
   * @param {number} ref
   * @param {object} message
   */
  #transmit(ref, message) {
    const socket = this.#socket;
    socket?.send(JSON.stringify({ ...message, ref }));
    setTimeout(() => {
      if (this.#socket === socket && this.#unanswered.has(ref)) this.#lose();
    }, REPLY_MS);
  }

  #open() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/ws/tables/${this.view.id}/`);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lose(code);
    this.#socket = socket;
    this.#after(SILENCE_MS / 2, () => this.#lose());
  }

  /** A phone that was locked, or has changed network, may hold a socket that is long dead. */
  #wake() {
    if (this.#state === "closed") return;
    if (!this.#socket) return this.#open();
    if (this.#state !== "live") return;
    this.#sync();
    this.#after(AFTER_WAKING_MS, () => this.#lose());
  }

  /** @param {number} [code] */
  #lose(code) {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    // Signing up or changing a password renews the cookie, so one more try is worth making.
    const signedOut = code === CLOSE.signedOut && this.#refusedSignIn;
    this.#refusedSignIn = code === CLOSE.signedOut;
    const forGood = signedOut || code === CLOSE.wrongOrigin || code === CLOSE.noTable;
    for (const [ref, { message }] of this.#unanswered) {
      if (forGood || message.type !== "action") this.#settle(ref, OFFLINE);
    }
    const explained = forGood || code === CLOSE.tooMany;
    this.#become(forGood ? "closed" : "reconnecting", explained ? this.#lastError : "");
    if (forGood) return clearTimeout(this.#timer);
    const backOff = Math.min(RETRY_MS.first * 2 ** this.#failures++, RETRY_MS.longest);
    const wait = code === CLOSE.tooMany ? RETRY_MS.whenBusy : backOff;
    // The randomness keeps a restarted server from meeting every client at once.
    this.#after(wait * (0.5 + Math.random()), () => this.#open());
  }

  /** @param {any} message */
  #receive(message) {
    this.#after(SILENCE_MS, () => this.#lose());
    const { type, events, by, ...fields } = message;
    if (type === "view") {
      this.#replace(fields);
    } else if (type === "update") {
      if (fields.seq > this.view.seq + 1) this.#sync();
      else if (fields.seq > this.view.seq) this.#merge(fields, events, by);
    } else if (type === "said") {
      this.#listener.said(message.seat, message.text);
    } else {
      if (type === "error") this.#lastError = message.detail;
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
    this.#listener.replaced(view);
    if (this.#state === "live") return;
    this.#failures = 0;
    this.#refusedSignIn = false;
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
    this.#listener.updated(this.view, events, by);
  }

  #sync() {
    if (this.#state === "live") this.#socket?.send(JSON.stringify({ type: "sync" }));
  }

  /**
   * @param {number} ref
   * @param {Reply} reply
   */
  #settle(ref, reply) {
    this.#unanswered.get(ref)?.settle(reply);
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

  /**
   * @param {number} milliseconds
   * @param {() => void} act
   */
  #after(milliseconds, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, milliseconds);
  }
}
