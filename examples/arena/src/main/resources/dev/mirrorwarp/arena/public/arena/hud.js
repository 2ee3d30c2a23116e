import { standings } from "./board.js";
import { element, setText } from "./dom.js";

/** @import { Scene } from "./scene.js" */

const MAX_NAME_LENGTH = 24;
const NOTICE_MS = 2000;

/** What lies over the field: the way in, the round clock, health and rockets, and a line for what has just happened. */
export class Hud {
  #scene;
  #clock = element("p", "clock");
  #banner = element("p", "banner");
  #health = element("meter", "");
  #rockets = element("span", "rockets");
  #vitals = element("p", "vitals", this.#health, this.#rockets);
  #door;
  #killer = "";
  #notice = { text: "", untilMs: 0 };

  /**
   * @param {Scene} scene
   * @param {HTMLElement} stage
   * @param {() => number} colour
   */
  constructor(scene, stage, colour) {
    const { room } = scene;
    this.#scene = scene;
    this.#door = door((name) => room.send("Enter", { profile: { name, colour: colour() } }));
    Object.assign(this.#health, { max: 100, low: 41, optimum: 100, ariaLabel: "Health" });
    this.#banner.role = "status";
    const wound = element("div", "wound");
    stage.append(wound, this.#clock, this.#vitals, this.#banner, this.#door);
    this.update();
    this.#door.querySelector("input")?.select();

    room.onChange("fighters", ({ key, value, previous }) => {
      if (key === room.player && (value?.health ?? 0) < (previous?.health ?? 0))
        wound.animate({ opacity: [1, 0] }, 350);
    });
    room.onEffect("Killed", ({ value, first, stage }) => {
      if (first && value.victim === room.player) this.#killer = scene.nameOf(value.by);
      if (first && value.by === room.player) this.#say(`You shot ${scene.nameOf(value.victim)}`);
      if (stage === "retracted" && value.by === room.player)
        this.#say("Taken back: an earlier event came from another mirror");
    });
    room.onEffect("Taken", ({ value, stage }) => {
      if (stage === "retracted" && value.by === room.player) this.#say("Too late: someone on another mirror was first");
    });
    void room.closed.then((why) => {
      this.#notice = { text: `Disconnected (${why.message}). Reload to play on.`, untilMs: Infinity };
    });
  }

  update() {
    const { room, profiles, fighters } = this.#scene;
    const round = room.table("round").get({});
    const fighter = fighters.get(room.player);
    const seconds = Math.max(0, Math.ceil(((round?.untilMs ?? 0) - room.clock.nowMs()) / 1000));
    const time = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    setText(this.#clock, round?.over ? `Next round in ${seconds}` : `Round ${round?.number ?? ""} · ${time}`);
    this.#door.hidden = profiles.has(room.player) || room.status === "closed";
    this.#vitals.hidden = !fighter;
    this.#health.value = fighter?.health ?? 0;
    setText(this.#rockets, `${fighter?.rockets} ${fighter?.rockets === 1 ? "rocket" : "rockets"}`);
    setText(this.#banner, this.#headline(round?.over ?? false, fighter !== undefined));
  }

  /**
   * @param {boolean} isOver
   * @param {boolean} isAlive
   */
  #headline(isOver, isAlive) {
    const { room, profiles } = this.#scene;
    if (room.status === "reconnecting") return "Looking for a mirror…";
    if (performance.now() < this.#notice.untilMs) return this.#notice.text;
    if (!profiles.has(room.player)) return "";
    if (isOver) return `${this.#scene.nameOf(standings(this.#scene)[0].player)} wins the round`;
    return isAlive ? "" : `Shot by ${this.#killer || "someone"}`;
  }

  /** @param {string} text */
  #say(text) {
    this.#notice = { text, untilMs: performance.now() + NOTICE_MS };
  }
}

/**
 * The form that asks for a name.
 * @param {(name: string) => void} enter
 */
function door(enter) {
  const input = element("input", "");
  Object.assign(input, {
    type: "text",
    name: "name",
    ariaLabel: "Your name",
    maxLength: MAX_NAME_LENGTH,
    autocomplete: "off",
  });
  input.value = input.placeholder = `Pilot ${10 + Math.floor(Math.random() * 90)}`;
  const keys = [
    ["W A S D", "move"],
    ["Click", "shoot"],
    ["Space", "rocket"],
  ].map(([key, action]) => element("span", "", element("kbd", "", key), ` ${action}`));
  const form = element(
    "form",
    "door",
    element("h2", "", "Enter the arena"),
    element("p", "", "A kill is worth one point, and the gem in the middle two."),
    element("div", "", input, element("button", "", "Play")),
    element("p", "keys", ...keys),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // The length limit can cut a pasted character in half.
    enter(input.value.replace(/[\p{Cc}\p{Surrogate}]/gu, " ").trim() || input.placeholder);
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  return form;
}
