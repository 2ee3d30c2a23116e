import { isReal } from "./shape.js";
import { Smoother } from "./smoother.js";

/** @import { RoomClock } from "./clock.js" */
/** @import { Predictor } from "./predictor.js" */
/** @import { Shape } from "./shape.js" */
/** @import { Change, Rows } from "./table.js" */

/**
 * @template V
 * @typedef {object} InterpolationOptions
 * @property {number} [delayMs] how far behind the newest update to stay. Two changes of a row should fit: by default
 *   100, or two update intervals if that is more, or 400 for a final-only table. In a room that steps, it is two steps
 * @property {(from: V, to: V, share: number) => V} [blend] by default floats and doubles blend, in records too, and all
 *   else steps. In a room that steps, `share` goes down to -1, which is as far on the other side of `from`
 * @property {(from: V, to: V) => boolean} [jumps] picks out the changes that must not blend, such as a respawn
 */

/** @typedef {{ timeMs: number, value: any, isRevised?: boolean }} Sample */

/** Samples are kept this much longer than the delay, for a clock that is corrected or a link that slows. */
const MARGIN_MS = 1000;

/**
 * @param {Shape} shape
 * @param {any} from
 * @param {any} to
 * @param {number} share
 * @returns {any}
 */
function blendOf(shape, from, to, share) {
  if (isReal(shape)) return Number.isFinite(to - from) ? from + (to - from) * share : from;
  if (shape.kind !== "record") return from;
  return Object.fromEntries(shape.fields.map(({ name, shape }) => [name, blendOf(shape, from[name], to[name], share)]));
}

/**
 * A table as it was a moment ago, with each row between the values before and after that moment, so that others move
 * smoothly. Rows that the player predicts are as they are now.
 * @template [K=any], [V=any]
 */
export class Interpolation {
  #rows;
  #clock;
  #delayMs;
  #blend;
  #jumps;
  #smoother;
  #predictor;
  #isStepped;
  /** @type {Map<string, { key: K, own: boolean, samples: Sample[] }>} */
  #tracks = new Map();
  /**
   * When rows were removed, oldest first.
   * @type {Map<string, number>}
   */
  #removed = new Map();

  /**
   * @internal
   * @param {Rows} rows
   * @param {RoomClock} clock
   * @param {number} delayMs
   * @param {InterpolationOptions<V>} options
   * @param {{ isStepped: boolean, predictor: () => Predictor | undefined }} steps
   */
  constructor(rows, clock, delayMs, { blend, jumps }, steps) {
    this.#rows = rows;
    this.#clock = clock;
    this.#delayMs = delayMs;
    this.#blend = blend ?? ((from, to, share) => blendOf(rows.valueType.shape, from, to, share));
    this.#jumps = jumps;
    this.#isStepped = steps.isStepped;
    this.#smoother = new Smoother(this.#blend, jumps, steps.isStepped);
    this.#predictor = () => (rows.finalOnly || clock.playbackSpeed !== undefined ? undefined : steps.predictor());
    for (const [id, { key, value }] of rows.shown) {
      this.#tracks.set(id, { key, own: rows.predicted.has(id), samples: [{ timeMs: -Infinity, value }] });
    }
  }

  /** The game time that is being shown. Send it with a shot, for the home to judge by `Home.asShownAt`. */
  timeMs() {
    if (this.#predictor()) return this.#clock.arrivalMs();
    // A delay of two steps has no room for jitter.
    const jitterMs = this.#isStepped ? this.#clock.jitterMs() : 0;
    const behindMs = this.#clock.roundTripMs / 2 + this.#delayMs + jitterMs;
    return this.#clock.nowMs() - behindMs * (this.#clock.playbackSpeed ?? 1);
  }

  /**
   * @param {K} key
   * @param {number} [timeMs] another moment than the one that is being shown, as far as the home has sent it
   * @returns {V | undefined}
   */
  get(key, timeMs) {
    const id = this.#rows.idOf(key);
    if (timeMs !== undefined) return this.#valueAt(id, timeMs);
    const value = this.#unsmoothed(id, this.timeMs());
    return value === undefined ? value : this.#smoother.smooth(id, value);
  }

  /** @returns {Generator<[K, V]>} */
  *[Symbol.iterator]() {
    const timeMs = this.timeMs();
    for (const [id, { key }] of this.#candidates(timeMs)) {
      const value = this.#unsmoothed(id, timeMs);
      if (value !== undefined) yield [key, this.#smoother.smooth(id, value)];
    }
  }

  /**
   * The rows at a time by their ids, with no correction smoothed over, apart from those that a command predicts.
   * @internal
   * @param {number} timeMs
   */
  read(timeMs) {
    /** @type {Map<string, { key: K, value: V }>} */
    const rows = new Map();
    for (const [id, { key }] of this.#candidates(timeMs)) {
      const value = this.#tracks.get(id)?.own ? undefined : this.#unsmoothed(id, timeMs);
      if (value !== undefined) rows.set(id, { key, value });
    }
    return rows;
  }

  /**
   * Starts to fade out the difference between two readings of one moment.
   * @internal
   * @param {Map<string, { value: V }>} before
   * @param {Map<string, { value: V }>} after
   */
  smooth(before, after) {
    this.#smoother.add(before, after);
  }

  /**
   * @internal
   * @param {Map<string, Change>} changes
   * @param {number} gameMs
   */
  record(changes, gameMs) {
    const timeMs = this.#clock.steadyMs(gameMs);
    const oldMs = timeMs - this.#delayMs - MARGIN_MS;
    for (const [id, { key, value }] of changes) {
      const track = this.#tracks.get(id) ?? { key, own: false, samples: [] };
      this.#tracks.set(id, track);
      track.own ||= this.#rows.predicted.has(id);
      const past = this.#rows.revised.get(id)?.past ?? [];
      const samples = [
        ...past.map((each) => ({ timeMs: timeMs - each.agoMs, value: each.value, isRevised: true })),
        { timeMs, value },
      ];
      for (const sample of samples) {
        // Samples from later were rolled back, or came from another home, whose time was ahead.
        track.samples = [...track.samples.filter((each) => each.timeMs < sample.timeMs), sample];
      }
      while (track.samples.length > 1 && track.samples[1].timeMs <= oldMs) track.samples.shift();
      this.#removed.delete(id);
      if (value === undefined) this.#removed.set(id, timeMs);
    }
    for (const [id, removedMs] of this.#removed) {
      if (removedMs > oldMs) break;
      this.#removed.delete(id);
      this.#tracks.delete(id);
    }
  }

  /**
   * @param {number} timeMs
   * @returns {Map<string, { key: K }>}
   */
  #candidates(timeMs) {
    return this.#predictor()?.around(this.#rows, timeMs).to ?? this.#tracks;
  }

  /**
   * @param {string} id
   * @param {number} timeMs
   * @returns {V | undefined}
   */
  #unsmoothed(id, timeMs) {
    const ticks = this.#predictor()?.around(this.#rows, timeMs);
    if (!ticks) return this.#valueAt(id, timeMs);
    const [from, to] = [ticks.from.get(id)?.value, ticks.to.get(id)?.value];
    const steps = from === undefined || to === undefined || ticks.share === 1 || this.#jumps?.(from, to);
    return steps ? to : this.#blend(from, to, ticks.share);
  }

  /**
   * @param {string} id
   * @param {number} gameMs
   * @returns {V | undefined}
   */
  #valueAt(id, gameMs) {
    const timeMs = this.#clock.steadyMs(gameMs);
    const track = this.#tracks.get(id);
    if (!track || track.own) return this.#rows.shown.get(id)?.value;
    const index = track.samples.findLastIndex((sample) => sample.timeMs <= timeMs);
    const [from, to] = [track.samples[index], track.samples[index + 1]];
    if (from?.value === undefined || to?.value === undefined || this.#jumps?.(from.value, to.value)) return from?.value;
    // A row that had been at rest did not start to move when it last changed. A correction gives only
    // its two ends, though.
    const startMs = from.isRevised && to.isRevised ? from.timeMs : Math.max(from.timeMs, to.timeMs - this.#delayMs);
    return timeMs <= startMs
      ? from.value
      : this.#blend(from.value, to.value, (timeMs - startMs) / (to.timeMs - startMs));
  }
}
