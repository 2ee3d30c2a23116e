import { Chart } from "./chart.js";
import { controlFor } from "./controls.js";
import { faultsFor } from "./faults.js";
import { colourOf, element } from "./look.js";

export { colourOf };

/** @import { Control } from "./controls.js" */

/** @typedef {{ delayMs: number | null, rollbacks: number, skips: number }} Sample */

/**
 * @typedef {object} MirrorState
 * @property {string} name
 * @property {string} title
 * @property {string} url where players reach it
 * @property {"active" | "waiting" | "cut off" | "down"} state
 * @property {boolean} cutOff
 * @property {number[]} roundTripsMs to each mirror
 * @property {string | null} hash at the cut that is compared
 * @property {(Sample | null)[]} samples oldest first
 */

/**
 * @typedef {object} MeshState
 * @property {string} key lets this page use the controls
 * @property {MirrorState[]} mirrors
 * @property {{ cut: number, agree: boolean, ageMs: number }} finality
 * @property {number} deadlineMs
 * @property {number} sampleMs
 * @property {Control[]} controls
 */

const STALLED_MS = 3000;

/** @returns {Promise<MeshState>} */
const fetchState = async () => (await fetch("/panel/state")).json();

/**
 * Fills an element with the local mesh's controls, charts and hashes, and keeps them up to date.
 * @param {HTMLElement} root
 */
export async function showPanel(root) {
  let state = await fetchState();
  /** @type {(() => void)[]} */
  const listeners = [];

  /** @type {(path: string) => (name: string, value: string) => Promise<Response>} */
  const post = (path) => (name, value) =>
    fetch(path, { method: "POST", body: JSON.stringify({ key: state.key, name, value }) });
  const controls = state.controls.map((control) => controlFor(control, post("/panel/control")));
  const faults = state.mirrors.map((mirror, number) => faultsFor(mirror, number, post("/panel/fault")));
  const charts = [
    new Chart("delayMs", "Delay", "ms from an event to its run, 99th percentile", state),
    new Chart("rollbacks", "Rollbacks", "late events a second that caused re-runs", state),
    new Chart("skips", "Skips", "superseded events a second, never run", state),
  ];
  const hashes = element("div", "card hashes");
  const switches = element("fieldset", "card controls", ...controls.map((control) => control.element));
  const mirrors = element("fieldset", "mirrors", ...faults.map((each) => each.element));
  // Another site could frame this page, and trick its visitor into clicking.
  for (const each of [switches, mirrors]) each.disabled = window.top !== window;
  root.classList.add("panel");
  root.replaceChildren(mirrors, switches, ...charts.map((chart) => chart.element), hashes);

  async function refresh() {
    try {
      state = await fetchState();
    } catch {
      hashes.replaceChildren(element("h3", "bad", "The mesh has stopped"));
      return;
    }
    state.controls.forEach((control, i) => void controls[i]?.show(control));
    state.mirrors.forEach((mirror, i) => void faults[i]?.show(mirror));
    for (const chart of charts) chart.show(state);
    hashes.replaceChildren(...describeFinality(state));
    for (const listener of listeners) listener();
  }

  const poll = () => void refresh().finally(() => setTimeout(poll, state.sampleMs));
  poll();
  return {
    get state() {
      return state;
    },
    /** Sets a control by its name. */
    set: post("/panel/control"),
    /** @param {() => void} listener */
    onChange: (listener) => void listeners.push(listener),
  };
}

/** @param {MeshState} state */
function describeFinality({ finality: { cut, agree, ageMs }, mirrors }) {
  const [className, verdict] = !agree
    ? ["bad", "Final hashes differ"]
    : cut === 0 || ageMs > STALLED_MS
      ? ["waiting", "Waiting for a final cut"]
      : ["good", "Final hashes agree"];
  const rows = mirrors.map(({ title, hash }, number) => {
    const row = element("li", "", element("b", "", title), element("code", "", hash ?? "none"));
    row.style.setProperty("--colour", colourOf(number));
    return row;
  });
  return [
    element("h3", className, verdict),
    element("p", "", `the whole world at cut ${cut}, ${(ageMs / 1000).toFixed(1)} s ago`),
    element("ul", "", ...rows),
  ];
}
