import { find, make, reconcile, write } from "/dom.js";
import { showMistakes } from "/draft.js";
import { fetchJson, pause } from "/requests.js";
import { cardOf, drawGraph } from "./graph.js";

/** @import { Draft } from "/draft.js" */
/** @import { Card } from "./graph.js" */

/** @typedef {{ title: string, places: Card[], beats: Card[], endings: Card[], warnings: string[], notes: string[] }} Outline */

const STOPPED = "“story play” has stopped, so this map may be out of date. Start it again, and the page carries on.";

for (let shown = ""; ; await pause()) {
  /** @type {Draft} */
  const draft = await fetchJson("../draft.json", () => write(find("#notice"), STOPPED));
  write(find("#notice"), "");
  showMistakes(draft.mistakes);
  const version = `${draft.edition} ${draft.outline}`;
  if (version !== shown) show(await fetchJson("outline.json"));
  shown = version;
}

/** @param {Outline | null} outline */
function show(outline) {
  find("article").hidden = !outline;
  if (!outline) return;
  document.title = `${outline.title}: author’s map`;
  write(find("#title"), outline.title);
  const notes = outline.notes.length ? outline.notes : ["Playing the story to check it…"];
  reconcile(find("#notes"), notes, (note) => make("li", {}, note));
  reconcile(find("#warnings"), outline.warnings, (warning) => make("li", {}, warning));
  drawGraph(find("#places"), outline.places);
  drawGraph(find("#beats"), outline.beats);
  find("section:has(#beats)").hidden = outline.beats.length === 0;
  find("#endings").replaceChildren(...outline.endings.map(endingOf));
}

/** @param {Card} ending */
function endingOf(ending) {
  const card = cardOf(ending);
  const steps = make("ol", {}, ...ending.steps.map((step) => make("li", {}, step)));
  if (ending.steps.length) card.append(make("details", {}, make("summary", {}, "The steps"), steps));
  return make("li", {}, card);
}
