import { ONLY } from "./types.js";

/** @import { Ball, Car, FootballRoom, Team } from "./types.js" */

const RECHARGE_STEPS = 60;
const TRAIL_MS = 280;

/** @type {Ball} */
const ON_THE_SPOT = { x: 0, y: 0, vx: 0, vy: 0, kickOffSteps: 0 };

/**
 * From 0, just after a dash, to 1 when the car can dash again.
 * @param {Car} car
 */
export const chargeOf = (car) => 1 - car.rechargeSteps / RECHARGE_STEPS;

/** @type {(from: Ball, to: Ball) => boolean} */
const kicksOff = (from, to) => from.kickOffSteps > 0 && to.kickOffSteps === 0;

/** What there is to paint in this frame. All motion comes from the room, which also blends its corrections in. */
export class Scene {
  /** @type {{ car: Car, team: Team, isOwn: boolean, steer: number }[]} */
  cars = [];
  ball = ON_THE_SPOT;
  /**
   * Where the ball has just been, oldest first.
   * @type {{ x: number, y: number, atMs: number }[]}
   */
  trail = [];
  #room;
  #cars;
  #balls;

  /** @param {FootballRoom} room */
  constructor(room) {
    this.#room = room;
    this.#cars = room.interpolate("cars");
    this.#balls = room.interpolate("ball", { jumps: kicksOff });
  }

  advance() {
    const [teams, sticks] = [this.#room.table("teams"), this.#room.table("sticks")];
    this.cars = [...this.#cars].flatMap(([player, car]) => {
      const team = teams.get(player);
      return team ? [{ car, team, isOwn: player === this.#room.player, steer: sticks.get(player)?.steer ?? 0 }] : [];
    });
    const ball = this.#balls.get(ONLY) ?? ON_THE_SPOT;
    const atMs = performance.now();
    const kept = kicksOff(this.ball, ball) ? [] : this.trail.filter((point) => atMs - point.atMs < TRAIL_MS);
    this.trail = [...kept, { x: ball.x, y: ball.y, atMs }];
    this.ball = ball;
  }
}
