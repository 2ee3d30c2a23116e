import { colourOf, element, setText } from "/panel/look.js";
import { showPanel } from "/panel/panel.js";

/**
 * @typedef {object} DevState
 * @property {string} game
 * @property {string} edition changes with the game and its pages
 * @property {boolean} building
 * @property {boolean} running whether some build of the game is
 * @property {string} failure of the last build, or nothing
 * @property {string[]} errors of the rules
 * @property {string[]} findings of the determinism checks
 * @property {string[]} pageErrors
 * @property {string} slowdown of a room whose timers have just been too slow, or nothing
 * @property {boolean} starting whether a mirror has yet to join the mesh
 * @property {Record<string, string>} pages the origins of the mirrors that seat players, by name
 */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const panel = await showPanel(part("panel"));

// Each frame has its mirror's origin, and so a guest of its own.
const frames = panel.state.mirrors.map(({ name, title, url }, number) => {
  const page = new URL(`/${location.search}`, url.replace(/^ws/, "http")).href;
  const frame = Object.assign(element("iframe", ""), { title: `The game on ${title}` });
  const link = Object.assign(element("a", "", title), { href: page, target: "_blank" });
  const consoleLink = Object.assign(element("a", "console", "Console"), { target: "_blank" });
  const figure = element("figure", "", element("figcaption", "", "A player in ", link, consoleLink), frame);
  figure.style.setProperty("--colour", colourOf(number));
  part("pages").append(figure);
  return { name, frame, consoleLink, page, edition: "" };
});

panel.onChange(() => void refresh().catch(() => setText(part("verdict"), "No word from the command.")));

async function refresh() {
  /** @type {DevState} */
  const state = await (await fetch("/dev/state")).json();
  const problems = [state.failure, ...state.errors, ...state.pageErrors, ...state.findings].filter(Boolean).join("\n");
  setText(part("game"), state.game || "Mirrorwarp");
  setText(part("verdict"), verdict(state));
  setText(part("problems"), problems);
  part("verdict").classList.toggle("bad", problems !== "" && !state.building);
  part("problems").hidden = !problems;
  if (!state.building) document.body.classList.toggle("no-game", !state.running);
  for (const [number, each] of frames.entries()) {
    if (each.edition !== state.edition && each.name in state.pages) {
      each.edition = state.edition;
      each.frame.src = each.page;
      // A new start of the command has a new token.
      each.consoleLink.href = (await (await fetch("/dev/consoles")).json())[number];
    }
  }
}

/** @param {DevState} state */
function verdict({ building, running, failure, errors, findings, pageErrors, slowdown }) {
  if (building) return "Building…";
  if (!running) return "The game does not build. Mend it and save, and it starts.";
  if (failure) return "The last change did not build. The game before it is still running.";
  if (errors.length > 0) return "A rule has failed.";
  if (pageErrors.length > 0) return "The page has an error.";
  if (findings.length > 0) return "The rules are not deterministic.";
  return slowdown || "The determinism checks have found nothing.";
}
