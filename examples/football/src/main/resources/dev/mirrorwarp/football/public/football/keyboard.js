/** By position, so that W, A, S and D lie together on any layout. */
const KEYS = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  ahead: ["ArrowUp", "KeyW"],
  back: ["ArrowDown", "KeyS"],
  dash: ["Space"],
};
const CODES = new Set(Object.values(KEYS).flat());

export class Keyboard {
  /** @type {Set<string>} */
  #held = new Set();

  /** @param {() => void} onChange */
  constructor(onChange) {
    addEventListener("keydown", (event) => {
      if (!CODES.has(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
      // These keys also work a control that has the focus.
      const users = event.code === "Space" ? "input, select, button" : "input, select";
      if (document.activeElement?.matches(users)) return;
      event.preventDefault();
      this.#held.add(event.code);
      onChange();
    });
    addEventListener("keyup", (event) => {
      // On a Mac, no key reports its release while Command is down.
      if (event.key === "Meta") this.release();
      this.#held.delete(event.code);
      onChange();
    });
  }

  /** @returns {import("./types.js").Stick} */
  get stick() {
    /** @param {string[]} codes */
    const held = (codes) => Number(codes.some((code) => this.#held.has(code)));
    return {
      steer: held(KEYS.right) - held(KEYS.left),
      throttle: held(KEYS.ahead) - held(KEYS.back),
      dash: held(KEYS.dash) > 0,
    };
  }

  release() {
    this.#held.clear();
  }
}
