import { part } from "./dom.js";
import { readGamepads } from "./gamepad.js";
import { Keyboard } from "./keyboard.js";
import { TouchPad } from "./touch-pad.js";
import { RELEASED } from "./types.js";

/** @import { Stick } from "./types.js" */

/** Each change of input can cost the other mirrors a rollback, so a trembling thumb should not count as one. */
const AXIS_POSITIONS = 16;

/** @type {(a: Stick, b: Stick) => boolean} */
export const isSameStick = (a, b) => a.steer === b.steer && a.throttle === b.throttle && a.dash === b.dash;

/** Makes one stick of the keyboard, the touch pad and the gamepads. */
export class Controls {
  stick = RELEASED;
  #onChange;
  #devices;
  #hasFocus = true;

  /**
   * @param {HTMLElement} root
   * @param {(stick: Stick) => void} onChange called from the event itself, so a tap between two frames is not lost
   */
  constructor(root, onChange) {
    this.#onChange = onChange;
    const poll = () => this.poll();
    this.#devices = [new Keyboard(poll), new TouchPad(part(root, ".thumb-pad"), part(root, ".dash"), poll)];
    // A page in the background hears of no release.
    const release = () => {
      for (const device of this.#devices) device.release();
      poll();
    };
    addEventListener("focus", () => {
      this.#hasFocus = true;
    });
    addEventListener("blur", () => {
      this.#hasFocus = false;
      release();
    });
    document.addEventListener("visibilitychange", release);
  }

  /** Call in each frame too, since gamepads have no events. */
  poll() {
    const gamepads = this.#hasFocus && !document.hidden ? readGamepads() : [];
    const sticks = [...this.#devices.map((device) => device.stick), ...gamepads];
    /** @param {"steer" | "throttle"} name */
    const axis = (name) => {
      const sum = sticks.reduce((total, stick) => total + stick[name], 0);
      // To the wire, -0 would be another input than 0.
      return Math.round(Math.max(-1, Math.min(1, sum)) * AXIS_POSITIONS) / AXIS_POSITIONS || 0;
    };
    const stick = { steer: axis("steer"), throttle: axis("throttle"), dash: sticks.some(({ dash }) => dash) };
    if (isSameStick(stick, this.stick)) return;
    this.stick = stick;
    this.#onChange(stick);
  }
}
