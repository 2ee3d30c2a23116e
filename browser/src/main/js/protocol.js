import { Malformed, readAll, Writer } from "./bytes.js";
import { readId, readPlayer } from "./scalars.js";
import { readShape } from "./shape.js";

/** @import { Reader } from "./bytes.js" */

export const MAX_CHANNELS = 16;
export const MAX_OPTIONS_BYTES = 4096;

const VERSION = 3;
const MAX_STEPS_PER_SECOND = 240;
/** From this kind on, a step is a set of the next slot. */
const NEXT_SLOT = 16;
const MODES = /** @type {const} */ (["JOIN_OR_CREATE", "JOIN", "CREATE"]);
const REFUSALS = /** @type {const} */ ([
  "DENIED",
  "OVERLOADED",
  "TOO_FAST",
  "INVALID",
  "REJECTED",
  "FAILED",
  "VOIDED",
  "PASSED_OVER",
]);
const FAREWELLS = /** @type {const} */ ([
  "UNAVAILABLE",
  "TOO_SLOW",
  "BAD_MESSAGE",
  "WRONG_VERSION",
  "UNAUTHORIZED",
  "NO_SUCH_ROOM",
  "ROOM_EXISTS",
  "ROOM_FULL",
  "TOO_MANY_ROOMS",
  "REJECTED",
  "REPLACED",
  "REMOVED",
  "LEFT",
  "FLOODING",
  "OTHER_WORLD",
  "BANNED",
  "WRONG_MESH",
  "BAD_OPTIONS",
  "UPDATE_REQUIRED",
]);

/** @typedef {typeof MODES[number]} Mode */
/** @typedef {typeof REFUSALS[number]} Refusal */
/** @typedef {typeof FAREWELLS[number]} Farewell */
/** @typedef {{ finalMicros: number, lastSent: number, enteredMicros: number }} Resume */
/** @typedef {ReturnType<typeof readWelcome>} Welcome */
/** @typedef {Welcome["schema"]} Schema */
/** @typedef {NonNullable<Schema["step"]>} Step */
/** @typedef {ReturnType<typeof readOp>} Op */

/** @typedef {{ kind: "update", gameMicros: number, ops: Op[] }} Update */
/** @typedef {{ type: Uint8Array, value: Uint8Array }} Options */
/** @typedef {{ kind: "optionsType", name: string, type: Uint8Array }} OptionsType */
/** @typedef {{ kind: "ticket", host: string, port: number, id: Uint8Array, secret: Uint8Array }} Ticket */
/** @typedef {Welcome | Update | OptionsType | { kind: "closed", reason: Farewell, detail: string }} RoomMessage */
/**
 * @typedef {RoomMessage
 *   | { kind: "onChannel", channel: number, message: RoomMessage }
 *   | Ticket
 *   | { kind: "pong", echo: number, gameMicros: number }
 *   | { kind: "playhead", gameMicros: number, percent: number }
 *   | { kind: "part", last: boolean, bytes: Uint8Array }} ServerMessage
 */

/** Why a room is closed, or could not be joined. */
export class Closed extends Error {
  /**
   * @param {Farewell} reason
   * @param {string} detail
   */
  constructor(reason, detail = "") {
    super(detail ? `${reason}: ${detail}` : reason);
    this.name = "Closed";
    this.reason = reason;
    this.detail = detail;
    /** The name of the mesh that hosts the room, if the reason is WRONG_MESH. */
    this.mesh = reason === "WRONG_MESH" ? detail : undefined;
  }
}

/**
 * @param {{ token: string, room: string, mode: Mode, client: number, attempt: number, world: number,
 *   partBytes: number, resume: Resume | null, spectate: boolean, options: Options | null, gameVersion: number }} join
 */
export function encodeJoin({ token, room, mode, client, attempt, world, partBytes, resume, ...rest }) {
  const { spectate, options, gameVersion } = rest;
  const out = new Writer().u8(0).unsigned(VERSION).text(token).text(room).unsigned(MODES.indexOf(mode));
  out
    .unsigned(client)
    .unsigned(attempt)
    .unsigned(world)
    .unsigned(partBytes)
    .bool(resume !== null);
  if (resume) out.unsigned(resume.finalMicros).unsigned(resume.lastSent).unsigned(resume.enteredMicros);
  out.bool(spectate).bool(options !== null);
  if (options) out.bytes(options.type).bytes(options.value);
  return out.signed(gameVersion).toBytes();
}

/** @param {{ number: number, type: number, payload: Uint8Array }} command */
export const encodeCommand = ({ number, type, payload }) =>
  new Writer().u8(1).unsigned(number).unsigned(type).raw(payload).toBytes();

/** @param {{ tick: number, payload: Uint8Array }} input */
export const encodeInput = ({ tick, payload }) => new Writer().u8(6).unsigned(tick).raw(payload).toBytes();

/** @param {number} echo */
export const encodePing = (echo) => new Writer().u8(2).unsigned(echo).toBytes();

/** A browser asks for WebTransport. */
export const encodeAskTicket = () => new Writer().u8(7).unsigned(1).toBytes();

export const encodeLeave = () => new Writer().u8(3).toBytes();

export const encodeDetach = () => new Writer().u8(4).toBytes();

/**
 * @param {number} channel
 * @param {Uint8Array<ArrayBuffer>} message
 */
export const encodeOnChannel = (channel, message) =>
  channel === 0 ? message : new Writer().u8(5).unsigned(channel).raw(message).toBytes();

/** @param {unknown} mode */
export function requireMode(mode) {
  if (!MODES.some((each) => each === mode)) throw new TypeError(`mode is one of ${MODES.join(", ")}, not ${mode}`);
}

/** @param {Uint8Array} bytes */
export const decodeMessage = (bytes) => readAll(bytes, readMessage);

/**
 * @param {Reader} input
 * @returns {ServerMessage}
 */
function readMessage(input) {
  const kind = input.below(10);
  switch (kind) {
    case 2:
      return { kind: "pong", echo: input.unsigned(), gameMicros: input.unsigned() };
    case 4:
      return { kind: "part", last: input.bool(), bytes: input.rest() };
    case 6: {
      const channel = input.unsigned();
      if (channel === 0) throw new Malformed("channel 0 goes without a number");
      return { kind: "onChannel", channel, message: readFromRoom(input.u8(), input) };
    }
    case 7:
      return {
        kind: "ticket",
        host: input.text(),
        port: input.below(2 ** 16),
        id: input.bytes(),
        secret: input.bytes(),
      };
    case 9:
      return { kind: "playhead", gameMicros: input.unsigned(), percent: input.unsigned() };
    default:
      return readFromRoom(kind, input);
  }
}

/**
 * @param {number} kind
 * @param {Reader} input
 * @returns {RoomMessage}
 */
function readFromRoom(kind, input) {
  switch (kind) {
    case 0:
      return readWelcome(input);
    case 1: {
      const gameMicros = input.unsigned();
      /** @type {Op[]} */
      const ops = [];
      while (input.remaining > 0) ops.push(readOp(input, ops.at(-1)));
      return { kind: "update", gameMicros, ops };
    }
    case 3:
      return { kind: "closed", reason: input.choice(FAREWELLS), detail: input.text() };
    case 5:
      return { kind: "optionsType", name: input.text(), type: input.bytes() };
    default:
      throw new Malformed(`no message on a channel is of kind ${kind}`);
  }
}

/** @param {Reader} input */
function readWelcome(input) {
  const shape = () => readAll(input.bytes(), readShape);
  const type = () => ({ number: input.unsigned(), name: input.text(), shape: shape() });
  return {
    kind: /** @type {const} */ ("welcome"),
    player: readPlayer(input),
    room: input.text(),
    token: input.text(),
    mirror: input.text(),
    mirrors: input.list(() => input.text()),
    gameMicros: input.unsigned(),
    updateMicros: input.unsigned(),
    finalMicros: input.unsigned(),
    nextNumber: input.unsigned(),
    unknownThrough: input.unsigned(),
    missedEffects: input.bool(),
    world: input.unsigned(),
    enteredMicros: input.unsigned(),
    delayMicros: input.unsigned(),
    schema: {
      game: input.text(),
      version: input.int(),
      tables: input.list(() => ({ number: input.unsigned(), name: input.text(), key: shape(), value: shape() })),
      commands: input.list(type),
      effects: input.list(type),
      finalOnly: input.list(() => input.text()),
      step: readStep(input),
    },
  };
}

/** @param {Reader} input */
function readStep(input) {
  const perSecond = input.below(MAX_STEPS_PER_SECOND + 1);
  return perSecond === 0 ? null : { perSecond, table: input.text(), input: readAll(input.bytes(), readShape) };
}

/** @param {Reader} input */
function readChange(input, head = input.unsigned()) {
  return { isPatch: head % 2 === 1, value: input.raw(Math.floor(head / 2)) };
}

/**
 * @param {Reader} input
 * @param {{ kind: string, slot?: number }} [previous] the step before, in the same update
 */
function readOp(input, previous) {
  const head = input.unsigned();
  const slot = Math.floor(head / 4);
  switch (head % 4) {
    case 0:
      return /** @type {const} */ ({ kind: "set", slot, ...readChange(input) });
    case 1:
      return /** @type {const} */ ({
        kind: "put",
        slot,
        table: input.unsigned(),
        key: input.bytes(),
        value: input.bytes(),
      });
    case 2:
      return /** @type {const} */ ({ kind: "remove", slot });
    default:
      if (slot >= NEXT_SLOT && previous?.kind === "set") {
        return /** @type {const} */ ({
          kind: "set",
          slot: Number(previous.slot) + 1,
          ...readChange(input, slot - NEXT_SLOT),
        });
      }
      return readOther(slot, input);
  }
}

/**
 * @param {number} kind
 * @param {Reader} input
 */
function readOther(kind, input) {
  switch (kind) {
    case 0:
      return /** @type {const} */ ({ kind: "reset" });
    case 1:
      return /** @type {const} */ ({ kind: "synced" });
    case 2:
      return /** @type {const} */ ({ kind: "applied", number: input.unsigned() });
    case 3:
      return /** @type {const} */ ({ kind: "final", number: input.unsigned(), micros: input.unsigned() });
    case 4:
      return /** @type {const} */ ({
        kind: "refused",
        first: input.unsigned(),
        last: input.unsigned(),
        reason: input.choice(REFUSALS),
        detail: input.text(),
      });
    case 5:
    case 6:
      return /** @type {const} */ ({
        kind: "effect",
        stage: kind === 5 ? "tentative" : "final",
        id: readId(input),
        type: input.unsigned(),
        payload: input.bytes(),
      });
    case 7:
      return /** @type {const} */ ({ kind: "retracted", id: readId(input) });
    case 8:
      return /** @type {const} */ ({
        kind: "revised",
        slot: input.unsigned(),
        agoMicros: input.unsigned(),
        ...readChange(input),
      });
    case 9:
      return /** @type {const} */ ({ kind: "tick", number: input.unsigned(), delayMillis: input.unsigned() });
    default:
      throw new Malformed(`no step of an update is of kind ${kind}`);
  }
}
