import { find, make, reconcile, write } from "./dom.js";
import { showWaiting } from "./notices.js";
import { fetchJson, pause } from "./requests.js";

/**
 * The state of the file under `story play`.
 * @typedef {object} Draft
 * @property {string} edition changes whenever the story is started again; empty until the file has been free of mistakes
 * @property {string[]} mistakes
 * @property {number} warnings
 * @property {number} outline changes whenever the author's map does
 */

/**
 * Under `story play`, shows the file's mistakes as they come and go. Resolves once there is a story to play.
 * @param {() => void} onRestart
 */
export async function followDraft(onRestart) {
  /** @type {Draft | null} */
  const first = await fetchJson("draft.json", () => showWaiting("connecting"));
  if (!first) return;
  const restarted = watch(first).then(onRestart);
  if (!first.edition) await restarted.then(() => new Promise(() => {}));
}

/** @param {string[]} mistakes */
export function showMistakes(mistakes) {
  reconcile(find("#mistakes ul"), mistakes, (mistake) => make("li", {}, mistake));
  find("#mistakes").hidden = mistakes.length === 0;
}

/** @param {Draft} first */
async function watch(first) {
  for (let draft = first; draft.edition === first.edition; draft = await fetchJson("draft.json")) {
    showMistakes(draft.mistakes);
    find("#author").hidden = !draft.edition;
    write(find("#author b"), draft.warnings ? `⚠ ${draft.warnings}` : "");
    await pause();
  }
}
