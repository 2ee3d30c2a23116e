import { element } from "./dom.js";

/** @import { Point } from "./types.js" */

/** A thumb that rests this near a stick's centre, as a share of its radius, does not push it. */
const DEAD_ZONE = 0.25;

/** The controls of a touch screen: one stick to walk, one to aim and shoot, and a button for rockets. */
export class Thumbs {
  walk;
  aim;
  element;

  /**
   * @param {() => void} beforeChange called while the sticks are still as they were
   * @param {() => void} launch
   */
  constructor(beforeChange, launch) {
    this.walk = new Stick("walk", "Move", beforeChange);
    this.aim = new Stick("aim", "Shoot", beforeChange);
    const rocket = element("div", "launch", "Rocket");
    rocket.addEventListener("pointerdown", launch);
    this.element = element("div", "thumbs", this.walk.element, rocket, this.aim.element);
    this.element.ariaHidden = "true";
    // The browser would follow a touch with mouse events, and a long one with a menu.
    for (const type of ["pointerdown", "contextmenu"])
      this.element.addEventListener(type, (event) => event.preventDefault());
  }

  release() {
    this.walk.release();
    this.aim.release();
  }
}

class Stick {
  /**
   * Where it is pushed, up to 1 from its centre; nothing while it is not.
   * @type {Point | undefined}
   */
  push;
  element;
  #knob;

  /**
   * @param {string} className
   * @param {string} label
   * @param {() => void} beforeChange
   */
  constructor(className, label, beforeChange) {
    this.#knob = element("i", "", label);
    const pad = element("div", `stick ${className}`, this.#knob);
    this.element = pad;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.type === "pointerdown") pad.setPointerCapture(event.pointerId);
      if (!pad.hasPointerCapture(event.pointerId)) return;
      beforeChange();
      const box = pad.getBoundingClientRect();
      const radius = box.width / 2;
      this.#moveTo((event.clientX - box.left) / radius - 1, (event.clientY - box.top) / radius - 1);
    };
    pad.addEventListener("pointerdown", follow);
    pad.addEventListener("pointermove", follow);
    pad.addEventListener("lostpointercapture", () => {
      beforeChange();
      this.release();
    });
  }

  release() {
    this.#moveTo(0, 0);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #moveTo(x, y) {
    const length = Math.hypot(x, y);
    const push = { x: x / Math.max(1, length), y: y / Math.max(1, length) };
    this.push = length > DEAD_ZONE ? push : undefined;
    this.#knob.style.translate = `${60 * push.x}% ${60 * push.y}%`;
  }
}
