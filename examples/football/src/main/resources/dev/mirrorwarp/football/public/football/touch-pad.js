import { pastDeadZone } from "./axis.js";

/** A stick for the left thumb, and the dash button for the right. */
export class TouchPad {
  #pad;
  /** The thumb, from -1 to 1 across the pad. */
  #thumb = { x: 0, y: 0 };
  #dashes = false;

  /**
   * @param {HTMLElement} pad
   * @param {HTMLElement} dash
   * @param {() => void} onChange
   */
  constructor(pad, dash, onChange) {
    this.#pad = pad;
    follow(pad, (touch) => {
      const { left, top, width, height } = pad.getBoundingClientRect();
      if (touch) this.#move((2 * (touch.clientX - left)) / width - 1, (2 * (touch.clientY - top)) / height - 1);
      else this.#move(0, 0);
      onChange();
    });
    follow(dash, (touch) => {
      this.#dashes = touch !== undefined;
      onChange();
    });
  }

  /** @returns {import("./types.js").Stick} */
  get stick() {
    // The throttle is full early, so that a thumb can steer hard without slowing down.
    const { x, y } = this.#thumb;
    return { steer: pastDeadZone(x, 0.85), throttle: pastDeadZone(-y, 0.45), dash: this.#dashes };
  }

  release() {
    this.#move(0, 0);
    this.#dashes = false;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #move(x, y) {
    const reach = Math.max(1, Math.hypot(x, y));
    this.#thumb = { x: x / reach, y: y / reach };
    this.#pad.style.setProperty("--x", `${this.#thumb.x}`);
    this.#pad.style.setProperty("--y", `${this.#thumb.y}`);
  }
}

/**
 * Follows the finger that last came down on an element, also beyond its edge.
 * @param {HTMLElement} target
 * @param {(touch: PointerEvent | undefined) => void} listener given nothing when the finger lifts
 */
function follow(target, listener) {
  /** @type {number | undefined} */
  let finger;
  target.addEventListener("pointerdown", (event) => {
    finger = event.pointerId;
    target.setPointerCapture(finger);
    listener(event);
  });
  target.addEventListener("pointermove", (event) => event.pointerId === finger && listener(event));
  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (event.pointerId !== finger) return;
    finger = undefined;
    listener(undefined);
  };
  target.addEventListener("pointerup", lift);
  target.addEventListener("pointercancel", lift);
  // A long press would open a menu.
  target.addEventListener("contextmenu", (event) => event.preventDefault());
}
