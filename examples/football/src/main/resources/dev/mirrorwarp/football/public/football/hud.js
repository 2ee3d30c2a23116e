import { part, write } from "./dom.js";
import { chargeOf } from "./scene.js";
import { ONLY } from "./types.js";

/** @import { Effect } from "/mirrorwarp/mirrorwarp.js" */
/** @import { FootballRoom, Team } from "./types.js" */

const NAMES = { BLUE: "Blue", ORANGE: "Orange" };
const GOAL_MS = 2000;
const RESULT_MS = 5000;

/** What lies over the pitch: the score, the clock, the dash's charge, and a banner for what has just happened. */
export class Hud {
  #room;
  #root;
  /** @type {{ text: string, effect?: string, untilMs: number }} */
  #banner = { text: "", untilMs: 0 };

  /**
   * @param {FootballRoom} room
   * @param {HTMLElement} root
   */
  constructor(room, root) {
    this.#room = room;
    this.#root = root;
    room.onEffect("Goal", (effect) => {
      const { by } = effect.value;
      this.#announce(effect, `Goal for ${NAMES[by]}!`, by, GOAL_MS);
      if (effect.stage === "retracted") this.#say("No goal: a late input changed the play", undefined, GOAL_MS);
    });
    room.onEffect("Result", (effect) => {
      const { blue, orange } = effect.value;
      const winner = blue === orange ? undefined : blue > orange ? "BLUE" : "ORANGE";
      const score = `${Math.max(blue, orange)}–${Math.min(blue, orange)}`;
      this.#announce(effect, winner ? `${NAMES[winner]} wins ${score}` : `A draw, ${score}`, winner, RESULT_MS);
    });
  }

  update() {
    const [room, root] = [this.#room, this.#root];
    const goals = room.table("goals");
    const seconds = Math.max(0, Math.ceil(((room.table("fullTime").get(ONLY) ?? 0) - room.clock.nowMs()) / 1000));
    write(root, ".score .BLUE", `${goals.get("BLUE") ?? 0}`);
    write(root, ".score .ORANGE", `${goals.get("ORANGE") ?? 0}`);
    write(root, ".clock", `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`);

    const team = room.table("teams").get(room.player);
    if (team && team !== root.dataset.team) {
      root.dataset.team = team;
      this.#say(`You play for ${NAMES[team]}`, team, GOAL_MS);
    }
    const car = room.table("cars").get(room.player);
    part(root, ".dash").style.setProperty("--charge", `${car ? chargeOf(car) : 0}`);
    write(root, ".banner", performance.now() < this.#banner.untilMs ? this.#banner.text : "");
  }

  /**
   * Shows an effect as soon as it is heard of, and takes it down if it is retracted.
   * @param {Effect} effect
   * @param {string} text
   * @param {Team | undefined} team
   * @param {number} forMs
   */
  #announce({ id, first, stage }, text, team, forMs) {
    if (first) this.#say(text, team, forMs, id);
    else if (stage === "retracted" && this.#banner.effect === id) this.#banner.untilMs = 0;
  }

  /**
   * @param {string} text
   * @param {Team | undefined} team
   * @param {number} forMs
   * @param {string} [effect]
   */
  #say(text, team, forMs, effect) {
    this.#banner = { text, effect, untilMs: performance.now() + forMs };
    part(this.#root, ".banner").className = `banner ${team ?? ""}`;
  }
}
