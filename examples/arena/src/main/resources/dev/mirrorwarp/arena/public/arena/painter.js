import { paintFloor } from "./floor.js";
import { ahead, PICKUP_COLOURS } from "./scene.js";

/** @import { Flash, Scene } from "./scene.js" */
/** @import { Kind, Point, Pose } from "./types.js" */

const SHIP = new Path2D("M24 0 L-3 -9 L2 0 L-3 9 Z");
const ROCKET = new Path2D("M11 0 L3 -5 L-9 -5 L-6 0 L-9 5 L3 5 Z");
/** @type {Record<Kind, Path2D>} */
const ICONS = {
  GEM: new Path2D("M0 17 L-16 -4 L-8 -13 L8 -13 L16 -4 Z"),
  HEALTH: new Path2D("M-4 -12 H4 V-4 H12 V4 H4 V12 H-4 V4 H-12 V-4 H-4 Z"),
  ROCKETS: new Path2D("M0 -15 L6 -6 V5 L11 13 L0 9 L-11 13 L-6 5 V-6 Z"),
};

/** Draws a scene on a canvas, at whatever size the page gives it. */
export class Painter {
  #canvas;
  #pen;
  #scene;
  #floor = document.createElement("canvas");
  #scale = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   */
  constructor(canvas, scene) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#scene = scene;
  }

  /**
   * @param {string} you the player to pick out
   * @param {Pose} [yourPose] if it is newer than the table's
   */
  paint(you, yourPose) {
    if (!this.#fit()) return;
    const { room, poses, fighters, field } = this.#scene;
    const nowMs = room.clock.nowMs();
    this.#pen.resetTransform();
    this.#pen.drawImage(this.#floor, 0, 0);
    this.#pen.scale(this.#scale, this.#scale);
    this.#pen.lineCap = "round";

    this.#pen.globalAlpha = this.#scene.isRoundOn ? 1 : 0.25;
    for (const [at, kind] of room.table("pickups")) this.#pickup(at, kind, nowMs);
    this.#pen.globalAlpha = 1;
    for (const { by, from, aim, launchedMs } of room.table("rockets").values()) {
      const flown = (Math.max(0, nowMs - launchedMs) * field.rocketSpeed) / 1000;
      this.#rocket(ahead(from, aim, flown), aim, Math.min(flown, 90), this.#scene.colourOf(by));
    }
    for (const flash of this.#scene.flashes()) this.#flash(flash);
    for (const [player, pose] of poses) {
      const health = fighters.get(player)?.health;
      if (health) this.#fighter(player, (player === you && yourPose) || pose, health, player === you);
    }
  }

  /** Follows the canvas's size, and returns whether it has one. */
  #fit() {
    const { field } = this.#scene;
    const width = Math.round(this.#canvas.clientWidth * devicePixelRatio);
    if (width > 0 && width / field.width !== this.#scale) {
      this.#scale = width / field.width;
      for (const canvas of [this.#canvas, this.#floor]) {
        canvas.width = width;
        canvas.height = Math.round(field.height * this.#scale);
      }
      const pen = /** @type {CanvasRenderingContext2D} */ (this.#floor.getContext("2d"));
      pen.scale(this.#scale, this.#scale);
      paintFloor(pen, field);
    }
    return width > 0;
  }

  /**
   * @param {Point} at
   * @param {Kind} kind
   * @param {number} nowMs
   */
  #pickup(at, kind, nowMs) {
    const colour = PICKUP_COLOURS[kind];
    const pulse = Math.sin(nowMs / 260);
    this.#disc(at, 30 + 3 * pulse, `${colour}1c`);
    this.#ring(at, 22, `${colour}70`, 1.5);
    this.#shape(ICONS[kind], at, 0.12 * pulse, colour);
  }

  /**
   * @param {Point} at
   * @param {number} aim
   * @param {number} trail
   * @param {string} colour
   */
  #rocket(at, aim, trail, colour) {
    this.#line(at, ahead(at, aim, -trail), `${colour}30`, 9);
    this.#line(at, ahead(at, aim, -trail / 2.5), PICKUP_COLOURS.ROCKETS, 4);
    this.#shape(ROCKET, at, aim, "#ffffff");
  }

  /** @param {Flash} flash */
  #flash({ at, to, radius, colour, bornMs, lifeMs }) {
    const age = Math.min(1, (performance.now() - bornMs) / lifeMs);
    this.#pen.globalAlpha = 1 - age;
    if (to) {
      this.#line(at, to, `${colour}55`, 10 * (1 - age));
      this.#line(at, to, colour, 3);
    } else {
      const spread = radius * (1 - (1 - age) ** 3);
      this.#disc(at, spread, `${colour}30`);
      for (let i = 0; i < radius / 5; i++) {
        // The golden angle scatters sparks evenly, with no state to keep.
        const [angle, reach] = [bornMs + i * 2.4, spread * (0.7 + (i % 4) * 0.15)];
        this.#line(ahead(at, angle, reach * 0.75), ahead(at, angle, reach), colour, 3);
      }
    }
    this.#pen.globalAlpha = 1;
  }

  /**
   * @param {string} player
   * @param {Pose} pose
   * @param {number} health
   * @param {boolean} isYou
   */
  #fighter(player, { at, aim }, health, isYou) {
    const { radius, width } = this.#scene.field;
    const colour = this.#scene.colourOf(player);
    const pen = this.#pen;
    this.#disc(at, radius + (isYou ? 18 : 9), isYou ? "#ffffff24" : `${colour}1c`);
    this.#disc(at, radius - 1, isYou ? "#ffffff" : colour);
    this.#ring(at, radius + 4, colour, 3.5, health / 100);
    this.#shape(SHIP, at, aim, isYou ? colour : "#ffffff");
    this.#disc(at, 6, "#0b0f1d");

    const isSmall = this.#scale / devicePixelRatio < 0.45;
    if (isSmall && !isYou) return;
    const name = this.#scene.nameOf(player);
    pen.font = `${isYou ? 700 : 500} ${isSmall ? 32 : 16}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.fillStyle = isYou ? "#ffffff" : "#c5cdea";
    const half = pen.measureText(name).width / 2 + 4;
    pen.fillText(
      name,
      Math.max(half, Math.min(width - half, at.x)),
      at.y < 60 ? at.y + radius + 36 : at.y - radius - 16,
    );
  }

  /**
   * @param {Path2D} path
   * @param {Point} at
   * @param {number} angle
   * @param {string} colour
   */
  #shape(path, at, angle, colour) {
    this.#pen.save();
    this.#pen.translate(at.x, at.y);
    this.#pen.rotate(angle);
    this.#pen.fillStyle = colour;
    this.#pen.fill(path);
    this.#pen.restore();
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {string} colour
   */
  #disc(at, radius, colour) {
    this.#pen.beginPath();
    this.#pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
    this.#pen.fillStyle = colour;
    this.#pen.fill();
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {string} colour
   * @param {number} width
   */
  #ring(at, radius, colour, width, share = 1) {
    this.#pen.beginPath();
    this.#pen.arc(at.x, at.y, radius, -Math.PI / 2, (2 * share - 0.5) * Math.PI);
    this.#stroke(colour, width);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {string} colour
   * @param {number} width
   */
  #line(from, to, colour, width) {
    this.#pen.beginPath();
    this.#pen.moveTo(from.x, from.y);
    this.#pen.lineTo(to.x, to.y);
    this.#stroke(colour, width);
  }

  /**
   * @param {string} colour
   * @param {number} width
   */
  #stroke(colour, width) {
    this.#pen.strokeStyle = colour;
    this.#pen.lineWidth = width;
    this.#pen.stroke();
  }
}
