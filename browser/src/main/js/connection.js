import { Malformed } from "./bytes.js";
import { Closed, decodeMessage, encodePing } from "./protocol.js";

/** @import { ServerMessage } from "./protocol.js" */

/**
 * What the client needs of a WebSocket. The browser's, Node's and the `ws` package's all have it.
 * @typedef {object} Socket
 * @property {string} binaryType
 * @property {number} readyState
 * @property {(data: Uint8Array<ArrayBuffer>) => void} send
 * @property {() => void} close
 * @property {(type: any, listener: (event: any) => void) => void} addEventListener
 */

/** @typedef {new (url: string) => Socket} SocketClass */

/**
 * @typedef {object} Handler
 * @property {(message: Exclude<ServerMessage, { kind: "closed" }>) => void} message
 * @property {(why: Closed) => void} end called once, unless the connection is closed from this side first
 */

const OPEN = 1;
const TICK_MS = 100;
const OPENING_MS = 5000;
const SILENCE_MS = 1100;
const PING_MS = 1000;
/** A mirror sends no heartbeats until it has seated the player, so until then pongs stand in for them. */
const EAGER_PING_MS = 200;
const EAGER_PINGS = 6;

/** One socket to one mirror: decodes its messages, pings it, and gives it up when it falls silent. */
export class Connection {
  #socket;
  #timer;
  #heardMs = performance.now();
  #patienceMs = OPENING_MS;
  #pingedMs = 0;
  #pings = 0;
  #seated = false;
  #suspect = false;
  #closed = false;

  /**
   * @param {string} address
   * @param {SocketClass} WebSocket
   * @param {Handler} handler
   */
  constructor(address, WebSocket, handler) {
    this.address = address;
    this.handler = handler;
    this.#socket = new WebSocket(address);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.addEventListener("open", () => this.#ping());
    this.#socket.addEventListener("message", (event) => this.#receive(event.data));
    for (const type of ["error", "close"]) {
      this.#socket.addEventListener(type, () => this.#end(new Closed("UNAVAILABLE", `no connection to ${address}`)));
    }
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  send(bytes) {
    if (this.#socket.readyState === OPEN) this.#socket.send(bytes);
  }

  close() {
    if (this.#closed) return;
    this.#closed = true;
    clearInterval(this.#timer);
    this.#socket.close();
  }

  /** @param {Closed} why */
  #end(why) {
    if (this.#closed) return;
    this.close();
    this.handler.end(why);
  }

  /** @param {ArrayBuffer | string} data */
  #receive(data) {
    if (this.#closed) return;
    this.#heardMs = performance.now();
    this.#suspect = false;
    try {
      if (typeof data === "string") throw new Malformed("a message is text");
      const message = decodeMessage(new Uint8Array(data));
      if (message.kind === "closed") return this.#end(new Closed(message.reason, message.detail));
      if (message.kind === "welcome") this.#seated = true;
      if (message.kind === "pong") {
        this.#patienceMs = Math.max(SILENCE_MS, Math.min(OPENING_MS, 2 * (this.#heardMs - message.echo / 1000)));
      }
      this.handler.message(message);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      this.#end(new Closed("BAD_MESSAGE", `from ${this.address}: ${error.message}`));
    }
    // A hidden tab's timers may run once a minute, while its messages come as ever.
    this.#pingIfDue();
  }

  #tick() {
    // It takes two ticks, since a tab that thaws may run this before the messages that were waiting for it.
    if (this.#suspect) return this.#end(new Closed("UNAVAILABLE", `${this.address} is silent`));
    this.#suspect = performance.now() - this.#heardMs >= this.#patienceMs;
    this.#pingIfDue();
  }

  #pingIfDue() {
    const periodMs = this.#seated && this.#pings >= EAGER_PINGS ? PING_MS : EAGER_PING_MS;
    if (this.#pings > 0 && performance.now() - this.#pingedMs >= periodMs) this.#ping();
  }

  #ping() {
    this.#pings++;
    this.#pingedMs = performance.now();
    this.send(encodePing(Math.round(this.#pingedMs * 1000)));
  }
}
