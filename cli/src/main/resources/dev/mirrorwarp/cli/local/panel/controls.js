import { element } from "./look.js";

/**
 * A slider, or a menu if it has choices.
 * @typedef {{ name: string, label: string, hint: string, value: string, unit: string, max: number, step: number,
 *   choices: string[] }} Control
 */

/** How long after a change the page trusts itself over a state that may be older. */
const SETTLING_MS = 1500;

/**
 * @param {Control} control
 * @param {(name: string, value: string) => Promise<unknown>} set
 */
export function controlFor({ name, label, hint, unit, max, step, choices }, set) {
  const isMenu = choices.length > 0;
  const input = isMenu
    ? element("select", "", ...choices.map((choice) => new Option(choice)))
    : Object.assign(element("input", ""), { type: "range", min: 0, max, step });
  const output = element("span", "value");
  const showValue = () => output.replaceChildren(isMenu ? "" : `${input.value} ${unit}`);
  let touchedMs = -Infinity;

  input.name = name;
  input.addEventListener("input", () => {
    touchedMs = performance.now();
    showValue();
  });
  input.addEventListener("change", () => {
    touchedMs = performance.now();
    // If it fails, the next state puts the control back.
    set(name, input.value).catch(() => {});
  });
  return {
    element: Object.assign(element("label", "", element("span", "", label), output, input), { title: hint }),
    /** @param {Control} now */
    show(now) {
      if (performance.now() - touchedMs < SETTLING_MS || input.matches(":active")) return;
      if (input.value !== now.value) input.value = now.value;
      showValue();
    },
  };
}
