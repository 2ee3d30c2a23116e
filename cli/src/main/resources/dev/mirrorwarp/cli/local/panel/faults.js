import { colourOf, element } from "./look.js";

/** @import { MirrorState } from "./panel.js" */

const STATES = {
  active: { className: "good", hint: "It is in the mesh, and seats players" },
  overloaded: { className: "bad", hint: "It is in the mesh, but has fallen behind, and turns players and moves away" },
  starting: { className: "waiting", hint: "It has not been in the mesh yet" },
  waiting: { className: "waiting", hint: "It is joining the mesh, or lacks a majority" },
  "cut off": { className: "bad", hint: "It runs, but no datagram passes between it and the others" },
  down: { className: "bad", hint: "It has stopped, and its disk is kept" },
  unknown: { className: "", hint: "The command that runs it does not answer" },
};

/**
 * A mirror's state, and the buttons that break and mend it.
 * @param {MirrorState} mirror
 * @param {number} number
 * @param {(mirror: string, action: string) => Promise<Response>} order
 */
export function faultsFor({ name, title }, number, order) {
  const badge = element("span", "state");
  const failure = element("p", "bad");
  const [life, link] = [element("button", ""), element("button", "")];
  for (const button of [life, link]) {
    button.addEventListener("click", async () => {
      const response = await order(name, button.value).catch(() => undefined);
      failure.textContent = response && !response.ok ? await response.text() : "";
    });
  }
  const card = element("div", "card", element("b", "", title), badge, life, link, failure);
  card.dataset.mirror = name;
  card.style.setProperty("--colour", colourOf(number));

  /** @type {(button: HTMLButtonElement, label: string) => void} */
  const offer = (button, label) => {
    if (button.textContent === label) return;
    Object.assign(button, { textContent: label, value: label.toLowerCase(), ariaLabel: `${label} ${title}` });
  };
  return {
    element: card,
    /** @param {MirrorState} now */
    show({ state, cutOff }) {
      const { className, hint } = STATES[state];
      Object.assign(badge, { textContent: state, className: `state ${className}`, title: hint });
      offer(life, state === "down" ? "Revive" : "Kill");
      offer(link, cutOff ? "Reconnect" : "Cut off");
    },
  };
}
