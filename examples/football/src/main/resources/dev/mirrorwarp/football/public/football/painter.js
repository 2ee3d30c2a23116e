import { COLOURS, paintPitch, VIEW } from "./pitch.js";
import { chargeOf } from "./scene.js";

/** @import { Scene } from "./scene.js" */

const BALL_RADIUS = 1.1;
const OWN_COLOUR = "#ffe94d";
const TURN = 2 * Math.PI;
/** A dash's flame burns for this share of the recharge. */
const FLAME_SHARE = 0.35;

/** Paints a scene. On a canvas that is taller than wide, the pitch stands upright. */
export class Painter {
  #canvas;
  #pen;
  /** The pitch, painted once for each size. */
  #ground = document.createElement("canvas");
  #toPixels = new DOMMatrix();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = penOf(canvas);
    new ResizeObserver(() => this.#resize()).observe(canvas);
  }

  /** @param {Scene | undefined} scene */
  paint(scene) {
    this.#pen.resetTransform();
    this.#pen.drawImage(this.#ground, 0, 0);
    if (!scene) return;
    this.#pen.setTransform(this.#toPixels);
    this.#paintTrail(scene.trail);
    for (const each of scene.cars) this.#paintCar(each);
    this.#paintBall(scene.ball);
  }

  #resize() {
    const density = Math.min(2, devicePixelRatio);
    const width = Math.max(1, Math.round(this.#canvas.clientWidth * density));
    const height = Math.max(1, Math.round(this.#canvas.clientHeight * density));
    for (const canvas of [this.#canvas, this.#ground]) Object.assign(canvas, { width, height });
    const scale = Math.min(Math.max(width, height) / VIEW.length, Math.min(width, height) / VIEW.width);
    this.#toPixels = new DOMMatrix()
      .translate(width / 2, height / 2)
      .rotate(height > width ? -90 : 0)
      .scale(scale);
    const pen = penOf(this.#ground);
    pen.fillStyle = "#0b101f";
    pen.fillRect(0, 0, width, height);
    pen.setTransform(this.#toPixels);
    paintPitch(pen);
  }

  /** @param {Scene["cars"][number]} driven */
  #paintCar({ car, team, isOwn, steer }) {
    const pen = this.#pen;
    const charge = chargeOf(car);
    pen.save();
    pen.translate(car.x, car.y);
    this.#disc(0.15, 0.25, 1.5, "#00000038");
    if (isOwn) this.#paintRing(charge);
    pen.rotate(car.heading);
    if (charge < FLAME_SHARE) this.#paintFlame(1 - charge / FLAME_SHARE);
    for (const side of [-0.92, 0.92]) {
      this.#box(-0.8, side, 0.8, 0.42, "#0a0d16");
      this.#box(0.75, side, 0.8, 0.42, "#0a0d16", steer * 0.5);
    }
    this.#box(0, 0, 2.8, 1.7, COLOURS[team]);
    this.#box(-0.15, 0, 1.45, 1.3, "#101a30");
    this.#box(-0.32, 0, 0.75, 1.2, isOwn ? "#ffffff" : COLOURS[team]);
    this.#box(-1.3, 0, 0.3, 2, "#e6eaf8");
    for (const side of [-0.48, 0.48]) this.#box(1.22, side, 0.26, 0.42, "#fffbe0");
    pen.restore();
  }

  /**
   * Marks the player's own car, and closes as its dash recharges.
   * @param {number} charge
   */
  #paintRing(charge) {
    const pen = this.#pen;
    this.#disc(0, 0, 2.4, `${OWN_COLOUR}28`);
    pen.beginPath();
    pen.arc(0, 0, 2.4, -TURN / 4, (charge - 0.25) * TURN);
    Object.assign(pen, { lineWidth: 0.3, strokeStyle: OWN_COLOUR });
    pen.stroke();
  }

  /** @param {number} strength from 0 to 1 */
  #paintFlame(strength) {
    const pen = this.#pen;
    for (const { size, colour } of [
      { size: 1, colour: "#ff9d3dc0" },
      { size: 0.55, colour: "#fff3c4" },
    ]) {
      pen.beginPath();
      pen.moveTo(-1.3, -0.7 * size);
      pen.lineTo(-1.3 - 5 * size * strength, 0);
      pen.lineTo(-1.3, 0.7 * size);
      pen.fillStyle = colour;
      pen.fill();
    }
  }

  /** @param {Scene["trail"]} trail */
  #paintTrail(trail) {
    const pen = this.#pen;
    Object.assign(pen, { lineCap: "round", lineJoin: "round", strokeStyle: "#ffffff14" });
    // Each stroke is shorter and wider than the last, so together they taper and fade.
    for (const share of [0, 0.3, 0.55, 0.75]) {
      pen.beginPath();
      for (const { x, y } of trail.slice(Math.floor(share * trail.length))) pen.lineTo(x, y);
      pen.lineWidth = BALL_RADIUS * (0.7 + 1.6 * share);
      pen.stroke();
    }
  }

  /** @param {Scene["ball"]} ball */
  #paintBall({ x, y }) {
    const pen = this.#pen;
    this.#disc(x + 0.2, y + 0.3, BALL_RADIUS, "#00000050");
    this.#disc(x, y, BALL_RADIUS, "#f7f9ff");
    pen.save();
    pen.clip();
    // Patches that slide across the ball as it moves make it seem to roll.
    const gap = 1.15;
    for (let i = -2; i <= 2; i++) {
      for (let j = -2; j <= 2; j++) {
        this.#disc(x + (x % gap) + i * gap, y + (y % gap) + j * gap, 0.3, "#27304d");
      }
    }
    pen.restore();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @param {string} colour
   */
  #disc(x, y, radius, colour) {
    this.#pen.beginPath();
    this.#pen.arc(x, y, radius, 0, TURN);
    this.#pen.fillStyle = colour;
    this.#pen.fill();
  }

  /**
   * A rounded box, by its centre.
   * @param {number} x
   * @param {number} y
   * @param {number} length
   * @param {number} width
   * @param {string} colour
   */
  #box(x, y, length, width, colour, angle = 0) {
    const pen = this.#pen;
    pen.save();
    pen.translate(x, y);
    pen.rotate(angle);
    pen.beginPath();
    pen.roundRect(-length / 2, -width / 2, length, width, Math.min(length, width) * 0.3);
    pen.fillStyle = colour;
    pen.fill();
    pen.restore();
  }
}

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}
