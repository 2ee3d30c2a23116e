/** A stick at rest is seldom quite in the middle. */
const DEAD_ZONE = 0.18;

/**
 * An axis as an input: 0 in the dead zone, and rising from its edge to 1 or -1.
 * @param {number} position from -1 to 1
 * @param {number} full the position that counts as all the way
 */
export function pastDeadZone(position, full) {
  return Math.sign(position) * Math.max(0, Math.min(1, (Math.abs(position) - DEAD_ZONE) / (full - DEAD_ZONE)));
}
