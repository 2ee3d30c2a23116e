import { Type } from "./codec.js";
import { encodeInput } from "./protocol.js";

/** @import { Step } from "./protocol.js" */
/** @import { Session } from "./session.js" */

const MAX_BYTES = 256;
/** No hand taps this often within a tick. */
const MAX_WAITING = 8;

/**
 * What an input has pressed: all of it, but of each number only whether it is zero. Of two inputs with the same buttons,
 * the later may take the earlier's place. Otherwise that could lose a tap.
 * @param {unknown} input as it is decoded
 */
function buttonsOf(input) {
  return JSON.stringify(input, (name, value) => {
    if (typeof value === "number" && !Number.isFinite(value)) throw new TypeError(`the input's ${name} is ${value}`);
    if (typeof value === "number" || typeof value === "bigint") return Number(value) !== 0;
    return value instanceof Map ? [...value] : value;
  });
}

/** Sends each change of the player's input, addressed to the first tick that it can make, and one for each tick at most. */
export class Inputs {
  #step;
  #type;
  #session;
  #onSent;
  /** @type {{ value: unknown, payload: Uint8Array, buttons: string } | undefined} */
  #latest;
  /** @type {{ value: unknown, payload: Uint8Array, buttons: string }[]} */
  #waiting = [];
  /**
   * The one that the rows reflect, and those after it.
   * @type {{ tick: number, value: unknown }[]}
   */
  #sent = [];
  /** Whether the present home has given its delay. */
  #isReady = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  delayMs = 0;

  /**
   * @param {Step} step
   * @param {Pick<Session, "isOpen" | "send" | "clock">} session
   * @param {() => void} onSent
   */
  constructor(step, session, onSent) {
    this.#step = step;
    this.#type = new Type("the input", step.input);
    this.#session = session;
    this.#onSent = onSent;
  }

  /** @param {unknown} input */
  set(input) {
    const payload = this.#type.encode(input);
    if (payload.length > MAX_BYTES) throw new TypeError(`an input has at most ${MAX_BYTES} bytes`);
    if (payload.join() === this.#latest?.payload.join()) return;
    const value = this.#type.decode(payload);
    this.#latest = { value, payload, buttons: buttonsOf(value) };
    if (this.#waiting.length === MAX_WAITING || this.#waiting.at(-1)?.buttons === this.#latest.buttons)
      this.#waiting.pop();
    this.#waiting.push(this.#latest);
    this.#flush();
  }

  /** A new home is told what is pressed now. */
  rehome() {
    this.#isReady = false;
    this.#sent = [];
    this.#waiting = this.#latest ? [this.#latest] : [];
  }

  /** @param {{ number: number, delayMillis: number }} tick */
  hear({ number, delayMillis }) {
    this.delayMs = delayMillis;
    this.#isReady = true;
    while (this.#sent.length > 1 && this.#sent[1].tick <= number) this.#sent.shift();
    this.#flush();
  }

  /**
   * What the player has pressed at a tick, if anything.
   * @param {number} tick
   */
  at(tick) {
    return this.#sent.findLast((input) => input.tick <= tick)?.value;
  }

  #flush() {
    clearTimeout(this.#timer);
    if (this.#waiting.length === 0 || !this.#isReady || !this.#session.isOpen) return;
    const tickMs = 1000 / this.#step.perSecond;
    const dueMs = this.#session.clock.arrivalMs() + this.delayMs;
    const lastTick = this.#sent.at(-1)?.tick ?? -1;
    const tick = Math.max(0, Math.floor(dueMs / tickMs) + 1);
    // The first tick may be taken, or lie before one that was, if the delay has just shrunk.
    if (tick > lastTick) {
      const [{ value, payload }] = this.#waiting.splice(0, 1);
      this.#sent.push({ tick, value });
      this.#session.send(encodeInput({ tick, payload }));
      this.#onSent();
    }
    const waitMs = Math.ceil(Math.max(tick, lastTick) * tickMs - dueMs);
    if (this.#waiting.length > 0) this.#timer = setTimeout(() => this.#flush(), Math.max(1, waitMs));
  }
}
