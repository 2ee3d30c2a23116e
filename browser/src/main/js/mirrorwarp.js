import { Multiplexer } from "./multiplexer.js";
import { openRoom, Room } from "./room.js";

/** @typedef {import("./room.js").GameTypes} GameTypes */
/** @typedef {import("./room.js").Status} Status */
/** @typedef {import("./outbox.js").Receipt} Receipt */
/** @typedef {import("./outbox.js").Outcome} Outcome */
/** @typedef {import("./clock.js").RoomClock} Clock */
export { guestStorage } from "./guests.js";
export { Interpolation } from "./interpolation.js";
export { meshOf } from "./meshes.js";
export { Closed } from "./protocol.js";
export { Table } from "./table.js";
export { Room };

/**
 * @template [O=any]
 * @typedef {import("./session.js").RoomOptions<O>} RoomOptions
 */

/**
 * With no `room`, the player gets one that has a free seat. A kind alone, such as "profile:", names their own room of
 * that kind.
 * @template [O=any]
 * @typedef {{ room?: string } & RoomOptions<O> & import("./multiplexer.js").ConnectionOptions} JoinOptions
 */

/**
 * @template [T=any]
 * @typedef {import("./effects.js").Effect<T>} Effect
 */

/**
 * @template [K=any], [V=any]
 * @typedef {import("./table.js").Change<K, V>} Change
 */

/**
 * @template [K=any], [V=any]
 * @typedef {import("./table.js").Correction<K, V>} Correction
 */

/**
 * @template {GameTypes} [G=GameTypes]
 * @typedef {import("./predictor.js").PredictedWorld<G>} PredictedWorld
 */

/**
 * Joins a room at the nearest of the mirrors, and resolves once its rows are there. From then on the room reconnects and
 * fails over by itself.
 * @template {GameTypes} [G=GameTypes]
 * @param {string | URL | (string | URL)[]} mirrors one address or several, which may be relative to the page
 * @param {JoinOptions<G["options"]>} options
 * @returns {Promise<Room<G>>} rejects with a `Closed` if there is no seat to be had
 */
export async function join(mirrors = "/play", options = {}) {
  return openRoom(new Multiplexer([mirrors].flat(), options), options.room ?? "", options);
}
