const FADE_MS = 150;

/**
 * Hides the jumps that corrections make in one interpolated table: each row keeps its error at first, and loses it over
 * a moment.
 * @template V
 */
export class Smoother {
  #blend;
  #teleports;
  #keepsMoving;
  /**
   * At `localMs` the row was shown as `shown`, and should have been `right`.
   * @type {Map<string, { localMs: number, shown: V, right: V }>}
   */
  #jumps = new Map();

  /**
   * @param {(from: V, to: V, share: number) => V} blend
   * @param {((from: V, to: V) => boolean) | undefined} teleports
   * @param {boolean} keepsMoving whether to add the error to a row's motion, which calls the blend with a negative
   *   share. Otherwise the row eases over from where it was shown
   */
  constructor(blend, teleports, keepsMoving) {
    this.#blend = blend;
    this.#teleports = teleports;
    this.#keepsMoving = keepsMoving;
  }

  /**
   * Notes the rows that differ between two readings of one moment.
   * @param {Map<string, { value: V }>} before
   * @param {Map<string, { value: V }>} after
   */
  add(before, after) {
    const localMs = performance.now();
    for (const [id, jump] of this.#jumps) if (localMs - jump.localMs >= FADE_MS) this.#jumps.delete(id);
    for (const [id, { value: right }] of after) {
      const wrong = before.get(id)?.value;
      if (wrong === undefined) this.#jumps.delete(id);
      else if (!isSame(wrong, right)) this.#jumps.set(id, { localMs, shown: this.smooth(id, wrong), right });
    }
  }

  /**
   * A row as it is to be shown.
   * @param {string} id
   * @param {V} value
   */
  smooth(id, value) {
    const jump = this.#jumps.get(id);
    const left = jump ? 1 - (performance.now() - jump.localMs) / FADE_MS : 0;
    if (!jump || left <= 0 || this.#teleports?.(jump.shown, value)) return value;
    // The first is value + left * (shown - right), for which a blend is the only arithmetic at hand.
    const smooth = this.#keepsMoving
      ? this.#blend(this.#blend(value, jump.shown, left / (1 + left)), jump.right, -left)
      : this.#blend(value, jump.shown, left);
    // A blend may take what it cannot mix from either end.
    return this.#blend(smooth, value, 0);
  }
}

/**
 * Whether two values of one type are equal.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function isSame(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object") return false;
  if (a instanceof Map) return isSame([...a], [...b]);
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => isSame(a[name], b[name]));
}
