import { vi } from "vitest";
import { Reader, Writer } from "../../main/js/bytes.js";
import { join } from "../../main/js/mirrorwarp.js";

/** @import { JoinOptions } from "../../main/js/mirrorwarp.js" */

/** @typedef {(out: Writer) => unknown} Step */

const WORLD = 77;
const POSITION = 3;
const [DOUBLE, TEXT, RECORD, PLAYER] = [4, 5, 7, 13];
const point = () => new Writer().u8(RECORD).u8(1).text("x").u8(DOUBLE);

/** @type {(out: Writer, part: Writer) => Writer} */
const nested = (out, part) => out.unsigned(part.toBytes().length).raw(part.toBytes());

/** @type {(out: Writer, x: number) => Writer} a row's whole value */
const change = (out, x) => out.u8(16).double(x);

/** The steps of an update, for a game with a table `position`, a command `Move` and an effect `Said`. */
export const step = {
  /** @type {(slot: number, player: string, x: number) => Step} */
  put: (slot, player, x) => (out) =>
    nested(nested(out.unsigned(4 * slot + 1).u8(POSITION), new Writer().text(player)), new Writer().double(x)),
  /** @type {(slot: number, x: number) => Step} */
  set: (slot, x) => (out) => change(out.unsigned(4 * slot), x),
  /** @type {(slot: number) => Step} */
  remove: (slot) => (out) => out.unsigned(4 * slot + 2),
  /** @type {Step} */
  reset: (out) => out.u8(3),
  /** @type {Step} */
  synced: (out) => out.u8(7),
  /** @type {(number: number) => Step} */
  applied: (number) => (out) => out.u8(11).unsigned(number),
  /** @type {(number: number, micros?: number) => Step} */
  final:
    (number, micros = 0) =>
    (out) =>
      out.u8(15).unsigned(number).unsigned(micros),
  /** @type {(number: number) => Step} */
  denied: (number) => (out) => out.u8(19).unsigned(number).unsigned(number).u8(0).text(""),
  /** @type {(stage: "tentative" | "final", micros: number, text: string) => Step} */
  said: (stage, micros, text) => (out) =>
    nested(
      out
        .u8(stage === "final" ? 27 : 23)
        .signed(micros)
        .signed(0)
        .u8(0),
      new Writer().text(text),
    ),
  /** @type {(slot: number, agoMs: number, x: number) => Step} */
  revised: (slot, agoMs, x) => (out) =>
    change(
      out
        .u8(35)
        .unsigned(slot)
        .unsigned(1000 * agoMs),
      x,
    ),
  /** @type {(number: number, delayMs?: number) => Step} */
  tick:
    (number, delayMs = 0) =>
    (out) =>
      out.u8(39).unsigned(number).unsigned(delayMs),
  /** @type {(micros: number) => Step} */
  retracted: (micros) => (out) => out.u8(31).signed(micros).signed(0),
};

/** A scripted mirror. It answers pings and joins, and notes what it is sent. */
export class Home {
  /** @type {"up" | "silent" | "down"} */
  state = "up";
  /** @type {{ token: string, room: string, attempt: number, resume: { finalMicros: number, lastSent: number } | null }[]} */
  joins = [];
  /** @type {{ number: number, x: number }[]} */
  moves = [];
  /** @type {number[]} of the joins */
  modes = [];
  calls = 0;
  stepsPerSecond = 0;
  /** @type {{ tick: number, x: number }[]} */
  inputs = [];
  /** What follows a welcome. */
  snapshot = [step.reset, step.synced];
  /** @type {string[]} */
  mirrors = [];
  welcome = { unknownThrough: 0, missedEffects: false };
  /** @type {(token: string) => number | undefined} the number of a farewell, if the join gets one */
  refuses = () => undefined;
  /** The credential that it issues, or picks from several. */
  guest = "guest-1";
  /** @type {FakeSocket | undefined} */
  client;

  /**
   * @param {string} name
   * @param {number} oneWayMs
   */
  constructor(name, oneWayMs) {
    this.name = name;
    this.address = `ws://${name}.test/play`;
    this.oneWayMs = oneWayMs;
  }

  /** Unlike `performance.now()`, which a test may stop. */
  get gameMicros() {
    return Date.now() * 1000;
  }

  /** @param {Step[]} steps */
  update(...steps) {
    const out = new Writer().u8(1).unsigned(this.gameMicros);
    for (const each of steps) each(out);
    this.client?.deliver(out);
    return run(this.oneWayMs);
  }

  /** @param {number} reason */
  dismiss(reason) {
    this.client?.deliver(new Writer().u8(3).u8(reason).text(""));
  }

  /**
   * @param {FakeSocket} socket
   * @param {Reader} input
   */
  receive(socket, input) {
    const kind = input.u8();
    if (kind === 0) this.#seat(socket, input);
    if (kind === 1) this.moves.push({ number: input.unsigned(), x: input.u8() + input.double() });
    if (kind === 6) this.inputs.push({ tick: input.unsigned(), x: input.double() });
    if (kind === 2) socket.deliver(new Writer().u8(2).unsigned(input.unsigned()).unsigned(this.gameMicros));
    if (kind === 3) this.dismiss(12);
  }

  /**
   * @param {FakeSocket} socket
   * @param {Reader} input
   */
  #seat(socket, input) {
    const [, token, room, mode, , attempt] = [
      input.u8(),
      input.text(),
      input.text(),
      input.u8(),
      input.unsigned(),
      input.unsigned(),
    ];
    input.unsigned(); // The world.
    input.unsigned(); // The size of parts.
    const resume = input.bool() ? { finalMicros: input.unsigned(), lastSent: input.unsigned() } : null;
    this.joins.push({ token, room, attempt, resume });
    this.modes.push(mode);
    this.client = socket;
    const farewell = this.refuses(token);
    if (farewell !== undefined) return this.dismiss(farewell);

    const out = new Writer()
      .u8(0)
      .text("ada")
      .text("hall")
      .text(token === "" || token.includes(" guest-") ? this.guest : "")
      .text(this.name)
      .unsigned(this.mirrors.length);
    for (const mirror of this.mirrors) out.text(mirror);
    out
      .unsigned(this.gameMicros)
      .unsigned(16_666)
      .unsigned(resume?.finalMicros ?? 0)
      .unsigned((resume?.lastSent ?? 0) + 1);
    out
      .unsigned(this.welcome.unknownThrough)
      .bool(this.welcome.missedEffects)
      .unsigned(WORLD)
      .unsigned(0)
      .unsigned(0)
      .text("walk")
      .signed(1);
    const tables = this.stepsPerSecond > 0 ? ["position", "sticks"] : ["position"];
    out.u8(tables.length);
    for (const [i, name] of tables.entries())
      nested(nested(out.u8(POSITION + i).text(name), new Writer().u8(PLAYER)), point());
    nested(out.u8(1).u8(0).text("Move"), point());
    nested(out.u8(1).u8(0).text("Said"), new Writer().u8(RECORD).u8(1).text("text").u8(TEXT));
    out.u8(0).unsigned(this.stepsPerSecond);
    if (this.stepsPerSecond > 0) nested(out.text("sticks"), point());
    socket.deliver(out);
    const update = new Writer().u8(1).unsigned(this.gameMicros);
    for (const each of this.snapshot) each(update);
    socket.deliver(update);
  }
}

class FakeSocket extends EventTarget {
  binaryType = "blob";
  #home;
  readyState = 1;
  #heartbeat;

  /** @param {Home} home */
  constructor(home) {
    super();
    this.#home = home;
    home.calls++;
    if (home.state === "down") setTimeout(() => this.dispatchEvent(new Event("close")), home.oneWayMs);
    else this.#later(4, () => this.dispatchEvent(new Event("open")));
    this.#heartbeat = setInterval(() => {
      if (home.client === this) this.deliver(new Writer().u8(1).unsigned(home.gameMicros));
    }, 250);
  }

  /** @param {Uint8Array} bytes */
  send(bytes) {
    this.#later(1, () => this.#home.receive(this, new Reader(bytes)));
  }

  close() {
    this.readyState = 3;
    clearInterval(this.#heartbeat);
  }

  /** @param {Writer} message */
  deliver(message) {
    this.#later(1, () => this.dispatchEvent(new MessageEvent("message", { data: message.toBytes().buffer })));
  }

  /**
   * @param {number} trips
   * @param {() => void} action
   */
  #later(trips, action) {
    setTimeout(() => this.readyState === 1 && this.#home.state === "up" && action(), trips * this.#home.oneWayMs);
  }
}

/** @param {number} millis */
export const run = (millis) => vi.advanceTimersByTimeAsync(millis);

/**
 * Starts to join, among these homes.
 * @param {Home[]} homes
 * @param {JoinOptions & { named?: Home[] }} options
 */
export function dial(homes, { named = homes, ...options } = {}) {
  class WebSocket extends FakeSocket {
    /** @param {string} url */
    constructor(url) {
      const home = homes.find((each) => each.address === url);
      if (!home) throw new DOMException("the page may not call it", "SecurityError");
      super(home);
    }
  }
  return join(
    named.map((home) => home.address),
    { WebSocket, ...options },
  );
}

/** @type {typeof dial} */
export async function seated(homes, options) {
  const joining = dial(homes, options);
  await run(1000);
  return joining;
}
