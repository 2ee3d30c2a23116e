import { Room } from "./room.js";

/** @typedef {import("./room.js").GameTypes} GameTypes */
/** @typedef {import("./room.js").Status} Status */
/** @typedef {import("./session.js").JoinOptions} JoinOptions */
/** @typedef {import("./outbox.js").Receipt} Receipt */
/** @typedef {import("./outbox.js").Outcome} Outcome */
/** @typedef {import("./clock.js").Clock} Clock */
export { Interpolation } from "./interpolation.js";
export { meshOf } from "./meshes.js";
export { Closed } from "./protocol.js";
export { Table } from "./table.js";
export { Room };

/**
 * @template [T=any]
 * @typedef {import("./effects.js").Effect<T>} Effect
 */

/**
 * @template [K=any], [V=any]
 * @typedef {import("./table.js").Change<K, V>} Change
 */

/**
 * Joins a room at the nearest of the mirrors, and resolves once its rows are there. From then on the room reconnects and
 * fails over by itself.
 * @template {GameTypes} [G=GameTypes]
 * @param {string | URL | (string | URL)[]} mirrors one address or several, which may be relative to the page
 * @param {JoinOptions} options
 * @returns {Promise<Room<G>>} rejects with a `Closed` if there is no seat to be had
 */
export function join(mirrors = "/play", options = {}) {
  return new Promise((resolve, reject) => {
    /** @type {Room<G>} */
    const room = new Room([mirrors].flat(), options, () => resolve(room));
    void room.closed.then(reject);
  });
}
