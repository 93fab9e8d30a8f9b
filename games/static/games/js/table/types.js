/** The view of docs/socket.md, and what the parts of the page share. This module has no code. */

/** @import * as Wire from "../lib/wire.js" */

/**
 * @typedef {Wire.Legal} Legal
 * @typedef {Wire.Result} Result
 * @typedef {Omit<Wire.View, "log"> & {log: import("../board/types.js").GameEvent[]}} View
 *   Its `log` is as it stood in the last whole view.
 *
 * @typedef {{type: "ok", seq: number} | {type: "error", code: string, detail: string}} Reply
 *
 * @typedef {(type: string, fields?: Record<string, unknown>) => Promise<boolean>} Command
 *   Sends a command, shows its refusal if there is one, and says whether it was carried out.
 * @typedef {(action: Record<string, unknown>, seq: number) => Promise<Reply>} SendMove
 */

export {};
