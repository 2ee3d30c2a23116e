import { pastDeadZone } from "./axis.js";

/** Buttons in the standard layout. */
const BUTTONS = { a: 0, leftTrigger: 6, rightTrigger: 7, up: 12, down: 13, left: 14, right: 15 };

/**
 * The left stick or the cross steers. The triggers drive, or else the stick or the cross does. A dashes.
 * @returns {import("./types.js").Stick[]}
 */
export function readGamepads() {
  // Some browsers have gamepads only on a secure page.
  const pads = navigator.getGamepads?.() ?? [];
  return pads
    .filter((pad) => pad !== null)
    .map(({ axes: [x = 0, y = 0], buttons }) => {
      /** @param {keyof typeof BUTTONS} name */
      const button = (name) => pastDeadZone(buttons[BUTTONS[name]]?.value ?? 0, 0.9);
      const triggers = button("rightTrigger") - button("leftTrigger");
      return {
        steer: pastDeadZone(x, 0.95) + button("right") - button("left"),
        throttle: triggers || pastDeadZone(-y, 0.7) + button("up") - button("down"),
        dash: button("a") > 0,
      };
    });
}
