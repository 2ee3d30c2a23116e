import { distance } from "./scene.js";
import { Thumbs } from "./thumbs.js";

/** @import { Scene } from "./scene.js" */
/** @import { Point, Pose } from "./types.js" */

const SEND_MS = 33;
/** The most time that one step makes up for. A longer one could cross a wall. */
const MAX_STEP_MS = 100;
/** By place on the keyboard, so that they suit any layout. */
const KEYS = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  rocket: ["Space"],
};

/** Turns keys, the mouse and thumbs into commands. It walks at the frame rate, and tells the home thirty times a second. */
export class Pilot {
  thumbs = new Thumbs(
    () => this.step(),
    () => this.#fire("Launch"),
  );
  #scene;
  #room;
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Set<string>} */
  #grabbing = new Set();
  /** @type {Point | undefined} */
  #pointer;
  /** @type {Pose | undefined} */
  #pose;
  /**
   * The place last sent. If the table says otherwise, the home has overruled it, or the player has respawned.
   * @type {Point | undefined}
   */
  #sent;
  #firing = false;
  #steppedMs = 0;
  #loadedMs = { Shoot: 0, Launch: 0 };

  /**
   * @param {Scene} scene
   * @param {HTMLCanvasElement} canvas
   * @param {AbortSignal} signal ends it
   */
  constructor(scene, canvas, signal) {
    this.#scene = scene;
    this.#room = scene.room;
    this.#room.predict("Move", "poses", (move) => move.to);

    // Mouse events, and not pointer events: they tell of each button, and a tap comes as one click.
    /** @param {MouseEvent} event */
    const point = (event) => {
      const box = canvas.getBoundingClientRect();
      const scale = scene.field.width / box.width;
      this.#pointer = { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
      this.#firing &&= (event.buttons & 1) === 1;
    };
    /** @param {MouseEvent} event */
    const press = (event) => {
      point(event);
      this.#firing ||= event.button === 0;
      this.#fire(event.button === 0 ? "Shoot" : "Launch");
    };
    canvas.addEventListener("mousedown", press, { signal });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    addEventListener("mousemove", point, { signal });
    addEventListener("mouseup", point, { signal });
    addEventListener("keydown", (event) => this.#key(event), { signal });
    addEventListener("keyup", (event) => this.#key(event), { signal });
    addEventListener("blur", () => this.#release(), { signal });
    const timer = setInterval(() => this.#tick(), SEND_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** Walks up to this moment, and returns where that is; nothing while the player is dead. */
  step() {
    const nowMs = performance.now();
    const seconds = Math.min(MAX_STEP_MS, nowMs - this.#steppedMs) / 1000;
    this.#steppedMs = nowMs;
    const { fighters, field } = this.#scene;
    const shown = fighters.has(this.#room.player) ? this.#room.table("poses").get(this.#room.player) : undefined;
    if (!shown || !this.#sent || distance(shown.at, this.#sent) > 0) [this.#pose, this.#sent] = [shown, shown?.at];
    if (!this.#pose || this.#room.status !== "connected") return this.#pose;

    const { walk, aim: gun } = this.thumbs;
    const dx = walk.push?.x ?? this.#pressed(KEYS.right) - this.#pressed(KEYS.left);
    const dy = walk.push?.y ?? this.#pressed(KEYS.down) - this.#pressed(KEYS.up);
    const stride = (field.speed * seconds) / (Math.hypot(dx, dy) || 1);
    const at = this.#slide(this.#slide(this.#pose.at, dx * stride, 0), 0, dy * stride);
    if (gun.push || walk.push) this.#pointer = undefined;
    const ahead = gun.push ?? walk.push ?? (this.#pointer && { x: this.#pointer.x - at.x, y: this.#pointer.y - at.y });
    this.#pose = { at, aim: ahead ? Math.atan2(ahead.y, ahead.x) : this.#pose.aim };
    return this.#pose;
  }

  /**
   * Goes along one axis, as far as the walls allow.
   * @param {Point} from
   * @param {number} dx
   * @param {number} dy
   */
  #slide(from, dx, dy) {
    const { walls, radius } = this.#scene.field;
    let [x, y] = [from.x + dx, from.y + dy];
    for (const { left, top, right, bottom } of walls) {
      if (x > left - radius && x < right + radius && y > top - radius && y < bottom + radius) {
        if (dx !== 0) x = dx > 0 ? left - radius : right + radius;
        if (dy !== 0) y = dy > 0 ? top - radius : bottom + radius;
      }
    }
    return { x, y };
  }

  /** @param {string[]} codes */
  #pressed(codes) {
    return Number(codes.some((code) => this.#held.has(code)));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    // Up to this moment, the keys were as before.
    this.step();
    if (event.type === "keyup") return void this.#held.delete(event.code);
    // A form keeps the keys that it uses: all of them for text, and all but the letters for a slider or a button.
    const isTaken = document.activeElement?.matches(
      event.code.startsWith("Key") ? "input[type=text]" : "input, select, button",
    );
    if (isTaken || event.ctrlKey || event.metaKey || !Object.values(KEYS).flat().includes(event.code)) return;
    event.preventDefault();
    this.#held.add(event.code);
    if (KEYS.rocket.includes(event.code) && !event.repeat) this.#fire("Launch");
  }

  #release() {
    this.#held.clear();
    this.thumbs.release();
    this.#firing = false;
  }

  #tick() {
    const pose = this.#move();
    if (!pose) return;
    if (this.#firing || this.thumbs.aim.push) this.#fire("Shoot");
    if (!this.#scene.isRoundOn) return;
    const isHurt = (this.#scene.fighters.get(this.#room.player)?.health ?? 0) < 100;
    for (const [at, kind] of this.#room.table("pickups")) {
      const id = `${at.x} ${at.y}`;
      if (
        distance(pose.at, at) > this.#scene.field.reach - 1 ||
        this.#grabbing.has(id) ||
        (kind === "HEALTH" && !isHurt)
      )
        continue;
      this.#grabbing.add(id);
      void this.#room.send("Grab", { at }).answered.then(() => this.#grabbing.delete(id));
    }
  }

  /** Tells the home where the player is, and returns that if they can act. */
  #move() {
    const pose = this.step();
    const shown = this.#room.table("poses").get(this.#room.player);
    if (!pose || !shown || this.#room.status !== "connected") return undefined;
    if (distance(pose.at, shown.at) > 0 || pose.aim !== shown.aim) {
      this.#sent = pose.at;
      this.#room.send("Move", { to: pose });
    }
    return pose;
  }

  /** @param {"Shoot" | "Launch"} weapon */
  #fire(weapon) {
    const pose = this.#move();
    const isEmpty = weapon === "Launch" && !this.#scene.fighters.get(this.#room.player)?.rockets;
    if (!pose || isEmpty || performance.now() < this.#loadedMs[weapon]) return;
    this.#loadedMs[weapon] = performance.now() + this.#scene.field.reloadMs;
    if (weapon === "Launch") this.#room.send("Launch", { aim: pose.aim });
    else this.#room.send("Shoot", { aim: pose.aim, seenMs: Math.round(this.#scene.poses.timeMs()) });
  }
}
