/** A WebSocket to this site that comes back by itself after any trouble with the network. */

/**
 * @typedef {object} Loss
 * @property {boolean} forGood Trying again would not help, so the socket has stopped.
 * @property {boolean} repeated The attempt before this one failed too.
 * @property {string} reason The server's words, if it turned us away.
 *
 * @typedef {object} Listener
 * @property {(message: any) => void} received
 * @property {(loss: Loss) => void} lost
 * @property {() => void} [opened]
 * @property {object} [ping] A message that the server answers at once, to test a doubtful line.
 */

/** Heartbeats come every 10 s, so this much silence means a dead line. */
export const SILENCE_MS = 25_000;
const AFTER_WAKING_MS = 4000;
const RETRY_MS = { first: 250, longest: 5000, whenBusy: 15_000 };
const CLOSE = { signedOut: 4401, wrongOrigin: 4403, notFound: 4404, tooMany: 4429 };

export class ReconnectingSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #address;
  #listener;
  #failures = 0;
  #stopped = false;
  #refusedSignIn = false;
  #lastError = "";
  /** One timer serves: while there is a socket it gives up on it, and otherwise it opens one. */
  #timer = 0;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#address = new URL(path, location.origin.replace("http", "ws"));
    this.#address.searchParams.set("language", document.documentElement.lang);
    this.#listener = listener;
  }

  start() {
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.#open();
  }

  /** Closes it for good, and tells nobody. */
  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
    this.#close();
  }

  /**
   * Sends now or not at all.
   * @param {object} message
   * @returns {() => void} Gives up on the line that carried it, unless that has been replaced.
   */
  send(message) {
    const socket = this.#socket;
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    return () => void (socket && socket === this.#socket && this.#lose());
  }

  #open() {
    const socket = new WebSocket(this.#address.href);
    socket.onopen = () => this.#listener.opened?.();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lose(code);
    this.#socket = socket;
    this.#after(SILENCE_MS / 2, () => this.#lose());
  }

  /** @param {any} message */
  #receive(message) {
    this.#after(SILENCE_MS, () => this.#lose());
    if (message.code === "banned") {
      // Nothing on this page is true any more, and a new one says why.
      this.stop();
      return location.replace(location.pathname + location.search);
    }
    if (message.type === "error") {
      this.#lastError = message.detail;
    } else {
      this.#failures = 0;
      this.#refusedSignIn = false;
    }
    this.#listener.received(message);
  }

  /** A phone that was locked, or has changed network, may hold a socket that is long dead. */
  #wake() {
    if (this.#stopped) return;
    if (!this.#socket) return this.#open();
    if (this.#socket.readyState !== WebSocket.OPEN || !this.#listener.ping) return;
    this.#after(AFTER_WAKING_MS, this.send(this.#listener.ping));
  }

  #close() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {number} [code] */
  #lose(code) {
    this.#close();
    // Signing up or changing a password renews the cookie, so one more try is worth making.
    const signedOut = code === CLOSE.signedOut && this.#refusedSignIn;
    this.#refusedSignIn = code === CLOSE.signedOut;
    this.#stopped = signedOut || code === CLOSE.wrongOrigin || code === CLOSE.notFound;
    const reason = this.#stopped || code === CLOSE.tooMany ? this.#lastError : "";
    this.#listener.lost({ forGood: this.#stopped, repeated: this.#failures > 0, reason });
    if (this.#stopped) return clearTimeout(this.#timer);
    const backOff = Math.min(RETRY_MS.first * 2 ** this.#failures++, RETRY_MS.longest);
    const wait = code === CLOSE.tooMany ? RETRY_MS.whenBusy : backOff;
    // The randomness keeps a restarted server from meeting every client at once.
    this.#after(wait * (0.5 + Math.random()), () => this.#open());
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
