import { colourOf, element } from "/panel/look.js";
import { showPanel } from "/panel/panel.js";

/**
 * @typedef {object} DevState
 * @property {string} game
 * @property {number} edition rises when the game or its pages change
 * @property {boolean} building
 * @property {string} failure of the last build, or nothing
 * @property {string[]} findings of the determinism checks
 */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const panel = await showPanel(part("panel"));

// Each frame has its mirror's origin, and so a guest of its own.
const frames = panel.state.mirrors.map(({ title, url }, number) => {
  const page = new URL(`/${location.search}`, url.replace(/^ws/, "http")).href;
  const frame = Object.assign(element("iframe", ""), { title: `The game on ${title}` });
  const link = Object.assign(element("a", "", title), { href: page, target: "_blank" });
  const figure = element("figure", "", element("figcaption", "", "A player in ", link), frame);
  figure.style.setProperty("--colour", colourOf(number));
  part("pages").append(figure);
  return { frame, page, edition: -1 };
});

panel.onChange(() => void refresh().catch(() => {}));

async function refresh() {
  /** @type {DevState} */
  const { game, edition, building, failure, findings } = await (await fetch("/dev/state")).json();
  const problems = [failure, ...findings].filter(Boolean).join("\n");
  show("game", game);
  show("verdict", verdict(building, failure, findings));
  show("problems", problems);
  part("problems").hidden = !problems;
  frames.forEach((each, number) => {
    if (each.edition !== edition && panel.state.mirrors[number].state === "active") {
      each.edition = edition;
      each.frame.src = each.page;
    }
  });
}

/** @type {(building: boolean, failure: string, findings: string[]) => string} */
function verdict(building, failure, findings) {
  if (building) return "Building…";
  if (failure) return "The last change did not build. The game before it is still running.";
  return findings.length > 0 ? "The rules are not deterministic." : "The determinism checks have found nothing.";
}

/**
 * Leaves text that has not changed alone, so that it can be selected.
 * @type {(id: string, text: string) => void}
 */
function show(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}
