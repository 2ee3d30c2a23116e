import { Interpolation } from "./interpolation.js";
import { isSame } from "./smoother.js";

/** @import { RoomClock } from "./clock.js" */
/** @import { InterpolationOptions } from "./interpolation.js" */
/** @import { Predictor } from "./predictor.js" */
/** @import { Change, Correction, Rows } from "./table.js" */

const MIN_DELAY_MS = 100;
/** Game time becomes final in steps of this length. */
const FINAL_STEP_MS = 200;

/** Keeps a room's interpolated tables up to date, and finds the corrections in each update. */
export class Display {
  /** @type {Predictor | undefined} */
  predictor;
  /**
   * The tables whose corrections someone listens for.
   * @type {Set<Rows>}
   */
  watched = new Set();
  #clock;
  #isStepped;
  #tell;
  /** @type {{ rows: Rows, view: Interpolation }[]} */
  #views = [];

  /**
   * @param {RoomClock} clock
   * @param {() => boolean} isStepped whether updates come in time with the room's steps
   * @param {(rows: Rows, correction: Correction) => void} tell
   */
  constructor(clock, isStepped, tell) {
    this.#clock = clock;
    this.#isStepped = isStepped;
    this.#tell = tell;
  }

  /**
   * @param {Rows} rows
   * @param {number} everyMs how often the home can change a row
   * @param {InterpolationOptions<any>} options
   */
  interpolate(rows, everyMs, options) {
    const isStepped = this.#isStepped();
    const leastMs = rows.finalOnly ? 2 * FINAL_STEP_MS : isStepped ? 0 : MIN_DELAY_MS;
    const delayMs = options.delayMs ?? Math.max(leastMs, 2 * everyMs);
    const view = new Interpolation(rows, this.#clock, delayMs, options, { isStepped, predictor: () => this.predictor });
    this.#views.push({ rows, view });
    return view;
  }

  /**
   * @param {Rows} rows
   * @param {Map<string, Change>} changes
   * @param {number} timeMs
   */
  record(rows, changes, timeMs) {
    for (const each of this.#views) if (each.rows === rows) each.view.record(changes, timeMs);
    if (!this.predictor && this.watched.has(rows)) {
      for (const { key, before, past } of rows.revised.values()) this.#correct(rows, key, before, past.at(-1)?.value);
    }
    rows.revised.clear();
  }

  /** Call before an update that may correct rows. Returns what to call once it has been recorded. */
  watch() {
    const comparisons = this.#views.map(({ view }) => view.watch());
    const { predictor } = this;
    if (predictor) comparisons.push(...[...this.watched].map((rows) => this.#watchPredicted(predictor, rows)));
    return () => {
      for (const compare of comparisons) compare();
    };
  }

  /**
   * @param {Predictor} predictor
   * @param {Rows} rows
   */
  #watchPredicted(predictor, rows) {
    const timeMs = this.#clock.arrivalMs();
    const { tick, to } = predictor.around(rows, timeMs);
    const before = new Map(to);
    return () => {
      const after = predictor.around(rows, timeMs);
      if (after.tick !== tick || rows.finalOnly) return;
      for (const [id, { key, value }] of after.to) this.#correct(rows, key, before.get(id)?.value, value);
    };
  }

  /**
   * @param {Rows} rows
   * @param {unknown} key
   * @param {unknown} before
   * @param {unknown} after
   */
  #correct(rows, key, before, after) {
    if (before !== undefined && !isSame(before, after)) this.#tell(rows, { key, before, after });
  }
}
