import { element, setText } from "./dom.js";
import { nameInput, typedName } from "./name.js";

/** @import { Scene } from "./scene.js" */

const NOTICE_MS = 2000;
const LONG_NOTICE_MS = 6000;
/** A mirror refuses all commands once nothing has become final for five seconds. */
const STALLED_MS = 6000;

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
   * @param {(name: string) => void} [setName] if the player has to be asked for one
   */
  constructor(scene, stage, setName) {
    const { room } = scene;
    this.#scene = scene;
    this.#door = setName && door(setName);
    Object.assign(this.#health, { max: 100, low: 41, optimum: 100, ariaLabel: "Health" });
    this.#banner.role = "status";
    const wound = element("div", "wound");
    stage.querySelector(".field")?.append(wound, this.#clock, this.#vitals, this.#banner);
    if (this.#door) stage.append(this.#door);
    this.update();
    // On a touch screen, this would open a keyboard over the form.
    if (matchMedia("(pointer: fine), (pointer: none)").matches) this.#door?.querySelector("input")?.select();

    room.onChange("fighters", ({ key, value, previous }) => {
      if (key === room.player && (value?.health ?? 0) < (previous?.health ?? 0))
        wound.animate({ opacity: [1, 0] }, 350);
    });
    room.onChange("profiles", ({ key, value, previous }) => {
      if (key === room.player && previous && !value)
        this.#say("You were out of touch for too long, and start this round again", LONG_NOTICE_MS);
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
    void room.closed.then((why) => this.#say(`Disconnected (${why.message}). Reload to play on.`, Infinity));
  }

  update() {
    const { room, profiles, fighters } = this.#scene;
    const round = room.table("round").get({});
    const fighter = fighters.get(room.player);
    const seconds = Math.max(0, Math.ceil(((round?.untilMs ?? 0) - room.clock.nowMs()) / 1000));
    const time = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    const [title, next] = room.name.startsWith("match:")
      ? ["Duel", "Leaving"]
      : [`Round ${round?.number}`, "Next round"];
    if (round) setText(this.#clock, round.over ? `${next} in ${seconds}` : `${title} · ${time}`);
    else setText(this.#clock, "Waiting for the other player");
    if (this.#door) this.#door.hidden = profiles.has(room.player) || room.status === "closed";
    this.#vitals.hidden = !fighter;
    this.#health.value = fighter?.health ?? 0;
    setText(this.#rockets, `${fighter?.rockets} ${fighter?.rockets === 1 ? "rocket" : "rockets"}`);
    setText(this.#banner, this.#headline(round, fighter !== undefined));
  }

  /**
   * @param {import("./types.js").Round | undefined} round
   * @param {boolean} isAlive
   */
  #headline(round, isAlive) {
    const { room, profiles } = this.#scene;
    if (room.status === "reconnecting") return "Looking for a mirror that has a seat…";
    if (room.status === "connected" && room.finalMs > 0 && room.clock.nowMs() - room.finalMs > STALLED_MS)
      return "Your mirror has fallen behind, and takes no moves for now…";
    if (performance.now() < this.#notice.untilMs) return this.#notice.text;
    if (!profiles.has(room.player)) return this.#door ? "" : "Entering…";
    if (round?.over) return `${round.winner ? this.#scene.nameOf(round.winner) : "Nobody"} wins the round`;
    return isAlive ? "" : `Shot by ${this.#killer || "someone"}`;
  }

  /** @param {string} text */
  #say(text, forMs = NOTICE_MS) {
    this.#notice = { text, untilMs: performance.now() + forMs };
  }
}

/**
 * The form that asks for a name.
 * @param {(name: string) => void} enter
 */
function door(enter) {
  const input = nameInput();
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
    enter(typedName(input) || input.placeholder);
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  return form;
}
