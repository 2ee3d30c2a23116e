import { isSameStick } from "./controls.js";
import { write } from "./dom.js";
import { RELEASED } from "./types.js";

/** @import { FootballRoom, Stick } from "./types.js" */

const MAX_ANSWERS = 15;
/** An input that a newer one replaced is never answered. */
const UNANSWERED_MS = 3000;
const CORRECTIONS_MS = 30_000;
const NOTICEABLE_METRES = 0.1;

/** Measures how the room's netcode feels from this page. It starts afresh at each new connection. */
export class Meters {
  #room;
  #root;
  /** @type {{ stick: Stick, atMs: number }[]} */
  #unanswered = [];
  /** @type {number[]} */
  #answersMs = [];
  /** @type {{ metres: number, atMs: number }[]} */
  #corrections = [];

  /**
   * @param {FootballRoom} room
   * @param {HTMLElement} root
   */
  constructor(room, root) {
    this.#room = room;
    this.#root = root;
    // The stick's row comes in one update with the car that it has moved.
    room.onChange("sticks", ({ key, value }) => key === room.player && this.#answer(value ?? RELEASED));
    room.onCorrection("ball", ({ before, after }) => {
      const metres = before && after ? Math.hypot(after.x - before.x, after.y - before.y) : 0;
      if (metres <= NOTICEABLE_METRES) return;
      this.#corrections = [...within(CORRECTIONS_MS, this.#corrections), { metres, atMs: performance.now() }];
    });
    room.on("status", () => {
      this.#unanswered = [];
      this.#answersMs = [];
      this.#corrections = [];
    });
  }

  /** The median of the latest times from an input to the player's own row. */
  get answerMs() {
    return this.#answersMs.toSorted((a, b) => a - b).at(this.#answersMs.length >> 1);
  }

  /** @param {Stick} stick */
  pressed(stick) {
    this.#unanswered = [...within(UNANSWERED_MS, this.#unanswered), { stick, atMs: performance.now() }];
  }

  update() {
    const { answerMs } = this;
    const metres = within(CORRECTIONS_MS, this.#corrections).map((each) => each.metres);
    const largest = metres.length > 0 ? `, up to ${Math.max(...metres).toFixed(1)} m` : "";
    write(this.#root, ".answer", answerMs === undefined ? "drive to see" : `${Math.round(answerMs)} ms`);
    write(this.#root, ".round-trip", `${Math.round(this.#room.clock.roundTripMs)} ms`);
    write(this.#root, ".input-delay", `${this.#room.inputDelayMs} ms`);
    write(this.#root, ".corrections", `${metres.length}${largest}`);
  }

  /** @param {Stick} shown */
  #answer(shown) {
    const index = this.#unanswered.findIndex(({ stick }) => isSameStick(stick, shown));
    if (index < 0) return;
    this.#answersMs = [...this.#answersMs, performance.now() - this.#unanswered[index].atMs].slice(-MAX_ANSWERS);
    this.#unanswered.splice(0, index + 1);
  }
}

/**
 * @template {{ atMs: number }} T
 * @param {number} ageMs
 * @param {T[]} entries
 */
function within(ageMs, entries) {
  return entries.filter(({ atMs }) => performance.now() - atMs < ageMs);
}
