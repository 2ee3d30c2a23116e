import { Closed, guestStorage, join } from "/mirrorwarp/mirrorwarp.js";
import { element } from "./dom.js";
import { play } from "./game.js";
import { Lobby } from "./lobby.js";

/** @import { ArenaRoom, ProfileRoom } from "./types.js" */

/**
 * @typedef {object} Page
 * @property {HTMLElement} stage takes the field
 * @property {HTMLElement} board takes the scores and the news
 * @property {HTMLElement} lobby takes the player's career and the ways to other rooms
 * @property {string} openRoom where a newcomer plays; empty for any room with a free seat
 * @property {() => number} colour
 * @property {() => void} [onChange] hears of a new room, and of a change in its status
 */

const RETRY_MS = 2000;
const ENTER_MS = 1000;
/** Someone decided these, and the page must not undo them. */
const DELIBERATE_ENDS = ["LEFT", "REPLACED", "BANNED"];
const WITHOUT_FIGHT = /^(profile|board|rooms):/;
const storage = await guestStorage("arena");

/**
 * A player's stay on one home. It holds their profile, and keeps them in the room where they belong: their quick match
 * while they have one, or else the room that the page's address names, or else the open room.
 */
export class Visit {
  /**
   * Where the player fights now.
   * @type {ArenaRoom | undefined}
   */
  room;
  #page;
  #profile;
  #lobby;
  /**
   * The name that `room` was asked for by.
   * @type {string | undefined}
   */
  #asked;
  /** The profile names a match for a moment after it has closed. */
  #lastMatch = "";
  /** Each change of room waits for the one before. */
  #moving = Promise.resolve();

  /**
   * Tries until it has joined, or until `signal` ends the visit.
   * @param {() => string | string[]} mirrors where to try next
   * @param {Page} page
   * @param {AbortSignal} [signal]
   */
  static async begin(mirrors, page, signal) {
    page.lobby.inert = true;
    announce(page, "Connecting…");
    while (!signal?.aborted) {
      try {
        /** @type {ProfileRoom} */
        const profile = await join(mirrors(), { room: "profile:", storage });
        if (signal?.aborted) return void profile.close();
        return new Visit(profile, page, signal);
      } catch (error) {
        if (!signal?.aborted) announce(page, `Cannot join (${reasonOf(error)}). Trying again…`);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    return undefined;
  }

  /**
   * @param {ProfileRoom} profile
   * @param {Page} page
   * @param {AbortSignal} [signal]
   */
  constructor(profile, page, signal) {
    this.#page = page;
    this.#profile = profile;
    this.#lobby = new Lobby(profile, page.lobby, (room) => this.#choose(room));
    profile.onChange("search", () => this.#move());
    profile.onChange("career", () => this.#enter());
    // A busy mirror refuses to let the player in, and a seat that lapses takes them out.
    const entering = setInterval(() => this.#enter(), ENTER_MS);
    void profile.closed.then(({ reason }) => {
      clearInterval(entering);
      // The world is another, or the profile has closed while the player was away.
      if (!DELIBERATE_ENDS.includes(reason)) location.reload();
    });
    signal?.addEventListener("abort", () => {
      // The seats stay, so that the player carries on from another home.
      this.#lobby.close();
      this.room?.close();
      profile.close();
    });
    this.#move();
  }

  get #name() {
    return this.#profile.table("career").get({})?.name;
  }

  #hasEnded() {
    return this.#profile.status === "closed";
  }

  /** @param {string} room empty for the open room */
  #choose(room) {
    const address = new URL(location.href);
    if (room) address.searchParams.set("room", room);
    else address.searchParams.delete("room");
    history.replaceState(null, "", address);
    this.#move();
  }

  #destination() {
    const match = this.#profile.table("search").get(this.#profile.player)?.match;
    if (match && match !== this.#lastMatch) return match;
    const named = new URLSearchParams(location.search).get("room");
    return named && !WITHOUT_FIGHT.test(named) ? named : this.#page.openRoom;
  }

  #move() {
    this.#moving = this.#moving.then(async () => {
      const name = this.#destination();
      if (name === this.#asked || this.#hasEnded()) return;
      const old = this.room;
      [this.room, this.#asked] = [undefined, name];
      announce(this.#page, "Joining…");
      await old?.leave();
      if (this.#hasEnded()) return;
      try {
        this.#arrive(await this.#profile.join(name));
      } catch (error) {
        this.#turnedAway(name, reasonOf(error));
      }
    });
  }

  /** @param {ArenaRoom} room */
  #arrive(room) {
    if (this.#hasEnded()) return room.close();
    const { stage, board, onChange } = this.#page;
    play(room, stage, board, this.#name ? undefined : (name) => this.#lobby.setName(name));
    this.room = room;
    room.on("status", () => {
      onChange?.();
      this.#enter();
    });
    void room.closed.then(({ reason }) => {
      if (room !== this.room || reason !== "REMOVED" || !room.name.startsWith("match:")) return;
      this.#lastMatch = room.name;
      this.#move();
    });
    this.#lobby.showRoom(room.name);
    onChange?.();
    this.#enter();
  }

  /**
   * @param {string} name
   * @param {string} reason
   */
  #turnedAway(name, reason) {
    if (this.#hasEnded()) return;
    this.#asked = undefined;
    if (name === this.#page.openRoom) {
      announce(this.#page, `Cannot join (${reason}). Trying again…`);
      setTimeout(() => this.#move(), RETRY_MS);
      return;
    }
    this.#lobby.say(`Cannot join that room: ${reason}.`);
    if (name.startsWith("match:")) this.#lastMatch = name;
    if (name === this.#destination()) this.#choose("");
    else this.#move();
  }

  /** Steps into the fight under the career's name, once there is one. */
  #enter() {
    const name = this.#name;
    if (!name || this.room?.status !== "connected") return;
    const colour = this.#page.colour();
    const shown = this.room.table("profiles").get(this.room.player);
    if (shown?.name !== name || shown.colour !== colour) this.room.send("Enter", { profile: { name, colour } });
  }
}

/** @type {(page: Page, text: string) => void} */
const announce = (page, text) => page.stage.replaceChildren(element("div", "field", element("p", "banner", text)));

/** @param {unknown} error */
const reasonOf = (error) => (error instanceof Closed ? error.detail || error.reason : `${error}`);
