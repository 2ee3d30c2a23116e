import { Malformed } from "./bytes.js";
import { Rows } from "./table.js";

/** @import { Op, Schema } from "./protocol.js" */
/** @import { Row } from "./table.js" */

/** Applies the home's steps to the tables. A snapshot is gathered aside, and replaces all rows at once. */
export class Replica {
  /** @type {Map<number, Rows>} */
  tables = new Map();
  /** @type {Map<number, { rows: Rows, id: string, key: unknown }>} */
  #slots = new Map();
  /** @type {Map<Rows, Map<string, Row>> | undefined} */
  #snapshot;

  /** @param {Schema} schema */
  declare(schema) {
    this.tables = new Map(
      schema.tables.map((table) => [table.number, new Rows(table, schema.finalOnly.includes(table.name))]),
    );
  }

  get isLoading() {
    return this.#snapshot !== undefined;
  }

  reset() {
    this.#slots.clear();
    this.#snapshot = new Map([...this.tables.values()].map((rows) => [rows, new Map()]));
  }

  synced() {
    for (const [rows, snapshot] of this.#snapshot ?? []) {
      for (const id of [...rows.sent.keys(), ...snapshot.keys()]) rows.touched.add(id);
      rows.sent = snapshot;
    }
    this.#snapshot = undefined;
  }

  /** @param {Extract<Op, { kind: "put" }>} op */
  put({ slot, table, key, value }) {
    const rows = this.tables.get(table);
    if (!rows) throw new Malformed(`no table has the number ${table}`);
    this.#slots.set(slot, { rows, id: key.join(), key: rows.keyType.decode(key) });
    this.set({ slot, value });
  }

  /** @param {{ slot: number, value: Uint8Array }} op */
  set({ slot, value }) {
    const { rows, id, key } = this.#rowIn(slot);
    this.#target(rows, id).set(id, { key, value: rows.valueType.decode(value), slot });
  }

  /** @param {Extract<Op, { kind: "revised" }>} op */
  revise({ slot, agoMicros, value }) {
    const { rows, id, key } = this.#rowIn(slot);
    if (this.isLoading) return;
    const revision = rows.revised.get(id) ?? { key, before: rows.sent.get(id)?.value, past: [] };
    revision.past.push({ agoMs: agoMicros / 1000, value: rows.valueType.decode(value) });
    rows.revised.set(id, revision);
  }

  /** @param {{ slot: number }} op */
  remove({ slot }) {
    const known = this.#slots.get(slot);
    if (!known) return;
    this.#slots.delete(slot);
    const target = this.#target(known.rows, known.id);
    // A row that was made again has a new slot, and a client that is catching up may hear of that one first.
    if (target.get(known.id)?.slot === slot) target.delete(known.id);
  }

  /** @param {number} slot */
  #rowIn(slot) {
    const known = this.#slots.get(slot);
    if (!known) throw new Malformed(`no row has the slot ${slot}`);
    return known;
  }

  /**
   * @param {Rows} rows
   * @param {string} id
   */
  #target(rows, id) {
    const snapshot = this.#snapshot?.get(rows);
    if (!snapshot) rows.touched.add(id);
    return snapshot ?? rows.sent;
  }
}
