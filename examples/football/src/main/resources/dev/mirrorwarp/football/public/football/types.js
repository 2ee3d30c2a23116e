/**
 * The game's records, as in its Java.
 * @typedef {"BLUE" | "ORANGE"} Team
 * @typedef {{ steer: number, throttle: number, dash: boolean }} Stick
 * @typedef {{ x: number, y: number, vx: number, vy: number, heading: number, rechargeSteps: number }} Car
 * @typedef {{ x: number, y: number, vx: number, vy: number, kickOffSteps: number }} Ball
 */

/**
 * @typedef {object} Football
 * @property {{
 *   sticks: { key: string, value: Stick },
 *   cars: { key: string, value: Car },
 *   teams: { key: string, value: Team },
 *   ball: { key: number, value: Ball },
 *   goals: { key: Team, value: number },
 *   fullTime: { key: number, value: number },
 * }} tables
 * @property {{}} commands
 * @property {{ Goal: { by: Team }, Result: { blue: number, orange: number } }} effects
 * @property {Stick} input
 */

/** @typedef {import("/mirrorwarp/mirrorwarp.js").Room<Football>} FootballRoom */

/** The key of a table with one row. */
export const ONLY = 0;

/** @type {Stick} */
export const RELEASED = { steer: 0, throttle: 0, dash: false };
