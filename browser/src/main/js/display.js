import { report } from "./announcer.js";
import { Interpolation } from "./interpolation.js";
import { isSame } from "./smoother.js";

/** @import { RoomClock } from "./clock.js" */
/** @import { InterpolationOptions } from "./interpolation.js" */
/** @import { Predictor } from "./predictor.js" */
/** @import { Change, Correction, Rows } from "./table.js" */

const MIN_DELAY_MS = 100;
/** Game time becomes final in steps of this length. */
const FINAL_STEP_MS = 200;

/** @typedef {ReturnType<Interpolation["read"]>} Reading */

/**
 * Reads a table now, and returns what reads it again and passes both on. A blend is the user's code, and must not keep
 * an update from being applied.
 * @param {Interpolation} view
 * @param {number} timeMs
 * @param {(before: Reading, after: Reading) => void} use
 */
function compare(view, timeMs, use) {
  /** @type {Reading} */
  let before = new Map();
  /** @param {() => unknown} blending */
  const guarded = (blending) => {
    try {
      blending();
    } catch (error) {
      report(error);
    }
  };
  guarded(() => {
    before = view.read(timeMs);
  });
  return () => guarded(() => use(before, view.read(timeMs)));
}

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
    const comparisons = this.#views.map(({ view }) =>
      compare(view, view.timeMs(), (before, after) => view.smooth(before, after)),
    );
    const { predictor } = this;
    const timeMs = this.#clock.arrivalMs();
    for (const rows of predictor?.covers(timeMs) ? this.watched : []) {
      if (rows.finalOnly) continue;
      // A correction is what the player would see, so it takes the table's own blend.
      const view = this.#views.find((each) => each.rows === rows)?.view ?? this.interpolate(rows, 0, {});
      comparisons.push(
        compare(view, timeMs, (before, after) => {
          if (!predictor?.covers(timeMs)) return;
          for (const [id, { key, value }] of after) this.#correct(rows, key, before.get(id)?.value, value);
        }),
      );
    }
    return () => {
      for (const each of comparisons) each();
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
