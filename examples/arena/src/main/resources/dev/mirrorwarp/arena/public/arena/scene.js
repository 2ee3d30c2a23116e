/** @import { ArenaRoom, Field, Kind, Point } from "./types.js" */

/**
 * Something that fades: a beam to `to`, or else a burst of some radius.
 * @typedef {{ at: Point, to?: Point, radius: number, colour: string, bornMs: number, lifeMs: number, id: string }} Flash
 */

const COLOURS = ["#ffb454", "#4cc9f0", "#f67fc0", "#a3e635", "#b69cff", "#ff7a6b"];
/** @type {Record<Kind, string>} */
export const PICKUP_COLOURS = { GEM: "#fff3a3", HEALTH: "#5eeaa5", ROCKETS: "#ff8a65" };

/** Farther than a fighter walks between two moves. */
const TELEPORT = 120;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(from: Point, angle: number, length: number) => Point} */
export const ahead = (from, angle, length) => ({
  x: from.x + length * Math.cos(angle),
  y: from.y + length * Math.sin(angle),
});

/** What one connection sees of the arena: its tables, and the flashes that its effects have left. */
export class Scene {
  /** @type {Flash[]} */
  #flashes = [];

  /** @param {ArenaRoom} room */
  constructor(room) {
    this.room = room;
    this.field = /** @type {Field} */ (room.table("field").get({}));
    this.profiles = room.table("profiles");
    this.fighters = room.table("fighters");
    this.poses = room.interpolate("poses", {
      jumps: (from, to) => distance(from.at, to.at) > TELEPORT,
      blend: (from, to, share) => ({
        at: { x: from.at.x + (to.at.x - from.at.x) * share, y: from.at.y + (to.at.y - from.at.y) * share },
        // The short way round.
        aim: from.aim + Math.atan2(Math.sin(to.aim - from.aim), Math.cos(to.aim - from.aim)) * share,
      }),
    });

    this.#flashOn("Beam", ({ by, from, to, victim }) => [
      { at: this.poses.get(by)?.at ?? from, to, radius: 0, colour: this.colourOf(by), lifeMs: 200 },
      { at: to, radius: victim ? 34 : 14, colour: victim ? "#ffffff" : this.colourOf(by), lifeMs: 260 },
    ]);
    this.#flashOn("Blast", ({ at }) => [
      { at, radius: this.field.blastRadius, colour: PICKUP_COLOURS.ROCKETS, lifeMs: 480 },
    ]);
    this.#flashOn("Taken", ({ at, kind }) => [{ at, radius: 56, colour: PICKUP_COLOURS[kind], lifeMs: 450 }]);
    this.#flashOn("Killed", ({ victim }) => {
      const at = this.poses.get(victim)?.at;
      return at ? [{ at, radius: 84, colour: this.colourOf(victim), lifeMs: 750 }] : [];
    });
  }

  /** Between rounds, and before a duel, nothing can be hurt or taken. */
  get isRoundOn() {
    return this.room.table("round").get({})?.over === false;
  }

  /** @param {string} player */
  nameOf(player) {
    return this.profiles.get(player)?.name ?? "someone";
  }

  /** @param {string} player */
  colourOf(player) {
    return COLOURS[Math.abs(this.profiles.get(player)?.colour ?? 0) % COLOURS.length];
  }

  /** The flashes that have not faded yet. */
  flashes() {
    const nowMs = performance.now();
    this.#flashes = this.#flashes.filter((flash) => nowMs < flash.bornMs + flash.lifeMs);
    return this.#flashes;
  }

  /**
   * Shows an effect as soon as it is heard of, without waiting for it to be final.
   * @template {keyof import("./types.js").Arena["effects"]} E
   * @param {E} type
   * @param {(value: import("./types.js").Arena["effects"][E]) => Omit<Flash, "bornMs" | "id">[]} flashesOf
   */
  #flashOn(type, flashesOf) {
    this.room.onEffect(type, ({ id, value, first, stage, timeMs }) => {
      if (stage === "retracted") this.#flashes = this.#flashes.filter((flash) => flash.id !== id);
      // What a player missed while away is old news.
      if (!first || this.room.clock.nowMs() - timeMs > 2000) return;
      this.flashes().push(...flashesOf(value).map((flash) => ({ ...flash, id, bornMs: performance.now() })));
    });
  }
}
