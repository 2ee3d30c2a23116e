import { Malformed } from "./bytes.js";
import { Type } from "./codec.js";

/** @import { Op, Schema } from "./protocol.js" */

/**
 * One step in an effect's life. It comes as `tentative` and then as `final` or `retracted`, or as `final` alone. A
 * tentative one ends as `unknown` if the room closes, or the client was away for longer than the mesh remembers.
 * @template [T=any]
 * @typedef {object} Effect
 * @property {string} id the same on every mirror
 * @property {string} type
 * @property {T} value
 * @property {number} timeMs the game time of its event
 * @property {"tentative" | "final" | "retracted" | "unknown"} stage
 * @property {boolean} first whether this is the first that is heard of it: the moment to play its sound
 */

/** Follows effects through their stages, so that each is told once, whichever homes report it. */
export class Effects {
  /** @type {Map<number, Type>} */
  #types = new Map();
  #tell;
  /** @type {Map<string, { effect: Effect, micros: number, content: string, doubtful: boolean }>} */
  #tentative = new Map();

  /** @param {(effect: Effect) => void} tell */
  constructor(tell) {
    this.#tell = tell;
  }

  /** @param {Schema} schema */
  declare(schema) {
    this.#types = new Map(schema.effects.map(({ number, name, shape }) => [number, new Type(name, shape)]));
  }

  /** @param {Extract<Op, { kind: "effect" }>} op */
  hear({ stage, id, type: number, payload }) {
    const type = this.#types.get(number);
    if (!type) throw new Malformed(`no effect has the number ${number}`);
    const content = `${number} ${payload}`;
    // A former home may have run the same event to another result.
    if (this.#tentative.get(id.text)?.content !== content) this.retract(id.text);
    const first = !this.#tentative.has(id.text);
    const effect = {
      id: id.text,
      type: type.name,
      value: type.decode(payload),
      timeMs: id.micros / 1000,
      stage,
      first,
    };
    if (stage === "final") this.#tentative.delete(id.text);
    else this.#tentative.set(id.text, { effect, micros: id.micros, content, doubtful: false });
    if (first || stage === "final") this.#tell(effect);
  }

  /**
   * @param {string} id
   * @param {"retracted" | "unknown"} stage
   */
  retract(id, stage = "retracted") {
    const held = this.#tentative.get(id);
    this.#tentative.delete(id);
    if (held) this.#tell({ ...held.effect, stage, first: false });
  }

  /** Notes that the final word on any effect that is now tentative may have been missed. */
  doubt() {
    for (const held of this.#tentative.values()) held.doubtful = true;
  }

  /** Ends the effects that are tentative, when no more will be heard. */
  abandon() {
    for (const id of this.#tentative.keys()) this.retract(id, "unknown");
  }

  /** @param {number} finalMicros all final effects from before this time have come */
  finalize(finalMicros) {
    for (const [id, { micros, doubtful }] of this.#tentative) {
      if (micros < finalMicros) this.retract(id, doubtful ? "unknown" : "retracted");
    }
  }
}
