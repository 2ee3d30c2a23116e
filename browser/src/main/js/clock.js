const MAX_SAMPLES = 16;
/** An error larger than this is corrected at once, and a smaller one by running a little fast or slow. */
const STEP_MS = 250;
const SLEW = 0.05;
/** What drift and coarse timers can add to a sample's own uncertainty. */
const SLACK_MS = 20;
const MAX_JITTER_MS = 50;
/** For the home's own timers, which ring a little late. */
const MARGIN_MS = 2;

/** The game's time, estimated by Cristian's method from the recent sample with the lowest round trip. */
export class Clock {
  /** @type {{ offsetMs: number, roundTripMs: number }[]} */
  #samples = [];
  #best = { offsetMs: 0, roundTripMs: 0 };
  #offsetMs = Number.NaN;
  #readMs = 0;
  #measuredJitterMs = 0;
  #jitterMs = 0;
  #jitterReadMs = 0;
  /** @type {{ gameMs: number, localMs: number, speed: number } | undefined} */
  #playhead;

  /** The game time now. It does not run backwards, unless the mesh's own time did. */
  nowMs() {
    const localMs = performance.now();
    if (this.#playhead) return this.#playhead.gameMs + (localMs - this.#playhead.localMs) * this.#playhead.speed;
    const errorMs = this.#best.offsetMs - this.#offsetMs;
    const limitMs = (localMs - this.#readMs) * SLEW;
    if (Math.abs(errorMs) <= STEP_MS) this.#offsetMs += Math.max(-limitMs, Math.min(limitMs, errorMs));
    else this.#offsetMs = this.#best.offsetMs;
    this.#readMs = localMs;
    return localMs + this.#offsetMs;
  }

  /** The lowest recent round trip to the home. */
  get roundTripMs() {
    return this.#best.roundTripMs;
  }

  /** How much longer than the lowest round trip most take. It changes gradually, since the time that is shown depends on it. */
  jitterMs() {
    const limitMs = (performance.now() - this.#jitterReadMs) * SLEW;
    this.#jitterMs += Math.max(-limitMs, Math.min(limitMs, this.#measuredJitterMs - this.#jitterMs));
    this.#jitterReadMs = performance.now();
    return this.#jitterMs;
  }

  /**
   * @internal
   * @param {number} sentMs the local time of the ping that has just been answered
   * @param {number} gameMs
   */
  sample(sentMs, gameMs) {
    const roundTripMs = performance.now() - sentMs;
    const offsetMs = gameMs - sentMs - roundTripMs / 2;
    // Each sample bounds the offset. Those that the new one contradicts are from before a sleep.
    const agreeing = this.#samples.filter(
      (old) => Math.abs(old.offsetMs - offsetMs) <= (old.roundTripMs + roundTripMs) / 2 + SLACK_MS,
    );
    this.#samples = [...agreeing, { offsetMs, roundTripMs }].slice(-MAX_SAMPLES);
    this.#best = this.#samples.reduce((best, each) => (each.roundTripMs <= best.roundTripMs ? each : best));
    const sorted = this.#samples.map((each) => each.roundTripMs).sort((a, b) => a - b);
    this.#measuredJitterMs = Math.min(MAX_JITTER_MS, sorted[Math.floor(((sorted.length - 1) * 3) / 4)] - sorted[0]);
  }

  /**
   * How fast a recording is being played, if that is what the home shows.
   * @internal
   */
  get playbackSpeed() {
    return this.#playhead?.speed;
  }

  /**
   * Takes the time of a recording, in place of the samples'.
   * @internal
   * @param {number} gameMs
   * @param {number} speed
   */
  follow(gameMs, speed) {
    this.#playhead = { gameMs, localMs: performance.now(), speed };
  }

  /**
   * Forgets the samples, which another home's replace.
   * @internal
   */
  rehome() {
    this.#samples = [];
  }
}

/** Game time as one room shows it: the home's, or for a spectator that less the room's delay. */
export class RoomClock {
  #home;
  #delayMs;

  /**
   * @internal
   * @param {Clock} home
   * @param {() => number} delayMs
   */
  constructor(home, delayMs) {
    this.#home = home;
    this.#delayMs = delayMs;
  }

  /** The game time now. It does not run backwards, unless the mesh's own time did. */
  nowMs() {
    return this.#home.nowMs() - this.#delayMs();
  }

  /** The lowest recent round trip to the home. */
  get roundTripMs() {
    return this.#home.roundTripMs;
  }

  /**
   * The game time by which what is sent now will most likely be at the home.
   * @internal
   */
  arrivalMs() {
    return this.nowMs() + this.roundTripMs / 2 + this.jitterMs() + MARGIN_MS;
  }

  /** @internal */
  jitterMs() {
    return this.#home.jitterMs();
  }

  /** @internal */
  get playbackSpeed() {
    return this.#home.playbackSpeed;
  }

  /**
   * A game time on a scale that runs steadily. That is game time itself, unless a recording pauses it, speeds it up and turns it back.
   * @internal
   * @param {number} gameMs
   */
  steadyMs(gameMs) {
    const speed = this.playbackSpeed;
    if (speed === undefined) return gameMs;
    return performance.now() + (speed > 0 ? (gameMs - this.nowMs()) / speed : 0);
  }
}
