import { Chart } from "./chart.js";
import { controlFor } from "./controls.js";
import { faultsFor } from "./faults.js";
import { returnKeysToGame } from "./focus.js";
import { colourOf, element, setText } from "./look.js";

export { colourOf };

/** @import { Control } from "./controls.js" */

/** @typedef {{ delayMs: number | null, rollbacks: number, skips: number }} Sample */

/**
 * @typedef {object} MirrorState
 * @property {string} name
 * @property {string} title
 * @property {string} url where players reach it
 * @property {"active" | "overloaded" | "starting" | "waiting" | "cut off" | "down" | "unknown"} state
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
const PATIENCE_MS = 5000;
const RETRY_MS = 500;
const STOPPED = "The command that serves this page does not answer. Start it again, and the page comes back by itself.";

/** @returns {Promise<MeshState | undefined>} nothing if the command does not answer */
const fetchState = () =>
  fetch("/panel/state", { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => response.json())
    .catch(() => undefined);

/**
 * Fills an element with the local mesh's controls, charts and hashes, and keeps them up to date. While nobody can play, a
 * line above the page says why. When the command has been started again, its mirrors have other ports, so the page reloads.
 * @param {HTMLElement} root
 */
export async function showPanel(root) {
  const outage = Object.assign(element("p", "outage"), { role: "alert" });
  document.body.append(outage);
  let state = await firstState(outage);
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
  root.classList.add("panel");
  root.replaceChildren(mirrors, switches, ...charts.map((chart) => chart.element), hashes);
  returnKeysToGame();

  /** @param {boolean} answers whether the command does */
  function show(answers) {
    // Another site could frame this page, and trick its visitor into clicking.
    for (const each of [switches, mirrors]) each.disabled = !answers || window.top !== window;
    setText(outage, answers ? describeOutage(state) : STOPPED);
    state.controls.forEach((control, i) => void controls[i]?.show(control));
    state.mirrors.forEach((mirror, i) => void faults[i]?.show(mirror));
    for (const chart of charts) chart.show(state);
    hashes.replaceChildren(...(answers ? describeFinality(state) : [element("h3", "bad", "No word from the mesh")]));
    for (const listener of listeners) listener();
  }

  async function refresh() {
    const next = await fetchState();
    if (next && next.key !== state.key) return location.reload();
    state = next ?? {
      ...state,
      mirrors: state.mirrors.map((mirror) => ({ ...mirror, state: "unknown", samples: [] })),
    };
    show(next !== undefined);
  }

  show(true);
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

/** @param {HTMLElement} outage */
async function firstState(outage) {
  for (;;) {
    const state = await fetchState();
    if (state) return state;
    setText(outage, STOPPED);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * Why nobody can play, and what to do about it; nothing while a mirror is active.
 * @param {MeshState} state
 */
function describeOutage({ mirrors }) {
  /** @param {MirrorState["state"][]} states */
  const count = (...states) => mirrors.filter(({ state }) => states.includes(state)).length;
  if (2 * count("down", "cut off") > mirrors.length)
    return "Play has stopped, since it needs two of the three mirrors. Revive or reconnect one below.";
  if (count("active") > 0) return "";
  if (count("overloaded") > 0)
    return "The mirrors are overloaded, and turn players and moves away. Lower the sliders below, and play resumes.";
  return count("waiting") > 0 ? "No mirror seats players just now. Play resumes once they have found each other." : "";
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
