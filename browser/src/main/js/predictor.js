import { report } from "./announcer.js";
import { Table } from "./table.js";

/** @import { Inputs } from "./inputs.js" */
/** @import { GameTypes } from "./room.js" */
/** @import { Row, Rows } from "./table.js" */

/** With no word from the home for longer than this, a guess is worse than standing still. */
const MAX_LEAD_MS = 500;

/**
 * A table for a predicted step to change. Like a rule's scan, it iterates over a copy, in the order of the keys.
 * @template [K=any], [V=any]
 * @extends {Table<K, V>}
 */
export class PredictedTable extends Table {
  #type;
  #shown;

  /**
   * @internal
   * @param {Rows} type
   * @param {Map<string, Row>} shown
   */
  constructor(type, shown) {
    super({ shown, idOf: (key) => type.idOf(key) }, () =>
      [...shown.values()].sort((a, b) => type.keyType.compare(a.key, b.key)),
    );
    this.#type = type;
    this.#shown = shown;
  }

  /**
   * @param {K} key
   * @param {V} value
   */
  set(key, value) {
    const row = this.#type.predict({ key, value });
    this.#shown.set(row.id, row);
  }

  /** @param {K} key */
  delete(key) {
    this.#shown.delete(this.#type.idOf(key));
  }
}

/**
 * What a predicted step runs on: the tables that the player is shown.
 * @template {GameTypes} [G=GameTypes]
 * @typedef {object} PredictedWorld
 * @property {number} timeMs the tick's game time
 * @property {<N extends keyof G["tables"] & string>(name: N) => PredictedTable<G["tables"][N]["key"], G["tables"][N]["value"]>} table
 */

/** @typedef {Map<Rows, Map<string, Row>>} Tables those that a step has used, as one tick leaves them */

/** Runs the game's step ahead of the home: from the last update, with the player's own inputs, to the tick that is to be shown. */
export class Predictor {
  #step;
  #room;
  #tickMs;
  #homeTick = 0;
  #tick = 0;
  /** @type {Tables} */
  #previous = new Map();
  /** @type {Tables} */
  #current = new Map();
  #hasFailed = false;

  /**
   * @param {(world: PredictedWorld<any>) => void} step
   * @param {{ player: string, perSecond: number, inputs: Inputs, inputTable: string, rows: (name: string) => Rows }} room
   */
  constructor(step, room) {
    this.#step = step;
    this.#room = room;
    this.#tickMs = 1000 / room.perSecond;
  }

  /** Starts over, since the rows or the inputs have changed. */
  restart(homeTick = this.#homeTick) {
    this.#homeTick = homeTick;
    this.#tick = homeTick;
    this.#previous = new Map();
    this.#current = new Map();
  }

  /**
   * A table at the ticks around a time, and how far that is from the first to the second.
   * @param {Rows} rows
   * @param {number} timeMs
   */
  around(rows, timeMs) {
    while (this.#tick < Math.min(this.#lastTick(), Math.floor(timeMs / this.#tickMs) + 1)) {
      this.#tick++;
      this.#previous = this.#current;
      this.#current = this.#stepped(this.#previous);
    }
    return {
      from: this.#previous.get(rows) ?? rows.shown,
      to: this.#current.get(rows) ?? rows.shown,
      share: Math.max(0, Math.min(1, 1 - this.#tick + timeMs / this.#tickMs)),
    };
  }

  /**
   * Whether a time lies between two ticks that it simulates.
   * @param {number} timeMs
   */
  covers(timeMs) {
    const tick = Math.floor(timeMs / this.#tickMs);
    return tick >= this.#homeTick && tick < this.#lastTick();
  }

  #lastTick() {
    return this.#homeTick + Math.ceil(MAX_LEAD_MS / this.#tickMs);
  }

  /**
   * As on a mirror, a step that throws changes nothing.
   * @param {Tables} before
   */
  #stepped(before) {
    const { player, inputs, inputTable } = this.#room;
    const after = new Map(before);
    /** @type {Map<string, PredictedTable>} */
    const used = new Map();
    /** @param {string} name */
    const open = (name) => {
      const rows = this.#room.rows(name);
      const copy = new Map(before.get(rows) ?? rows.shown);
      const table = new PredictedTable(rows, copy);
      const own = name === inputTable ? inputs.at(this.#tick) : undefined;
      if (own !== undefined) table.set(player, own);
      after.set(rows, copy);
      used.set(name, table);
      return table;
    };
    try {
      this.#step({ timeMs: this.#tick * this.#tickMs, table: (name) => used.get(name) ?? open(name) });
      return after;
    } catch (error) {
      if (!this.#hasFailed) report(error);
      this.#hasFailed = true;
      return before;
    }
  }
}
