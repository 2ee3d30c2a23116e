import { Closed, guestStorage, join } from "/mirrorwarp/mirrorwarp.js";

/** @import { Screen } from "./screen.js" */
/** @import { FootballRoom } from "./types.js" */

const RETRY_MS = 1000;

/** One credential for all addresses, since they lead to one mesh. A join with it takes over the player's seat. */
const storage = await guestStorage("football");

/** Keeps the player in a match. A room fails over by itself; this joins again when it has closed, or at another address. */
export class Seat {
  /** @type {FootballRoom | undefined} */
  room;
  #screen;
  #name;
  #address = "";
  #isHeld = false;

  /**
   * @param {Screen} screen
   * @param {string} name the room's, or "" for any with a free seat
   */
  constructor(screen, name) {
    this.#screen = screen;
    this.#name = name;
  }

  /**
   * Plays at an address from now on, as the same player.
   * @param {string} address
   */
  moveTo(address) {
    this.#address = address;
    this.room?.close();
    if (!this.#isHeld) void this.#hold();
  }

  /** One join at a time, or an earlier one could take the seat from a later. */
  async #hold() {
    this.#isHeld = true;
    for (;;) {
      const why = await this.#play(this.#address);
      if (why.reason === "REPLACED") break;
      if (why.reason === "LEFT") continue;
      this.#screen.excuse(`No seat (${why.message}). Trying again…`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#screen.excuse("You are playing in another tab. Reload to play here.");
    this.#isHeld = false;
  }

  /**
   * @param {string} address
   * @returns {Promise<Closed>}
   */
  async #play(address) {
    try {
      this.room = /** @type {FootballRoom} */ (await join(address, { room: this.#name, storage }));
    } catch (error) {
      if (error instanceof Closed) return error;
      throw error;
    }
    if (address === this.#address) this.#screen.show(this.room);
    else this.room.close();
    return this.room.closed;
  }
}
