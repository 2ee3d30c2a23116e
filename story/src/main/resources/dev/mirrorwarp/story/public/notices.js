import { find, write } from "./dom.js";
import { word } from "./words.js";

const PASSING_MS = 6_000;

/** After this long without a connection, the player is told what to do. */
const PATIENCE_MS = 10_000;

let standing = "";
let passingTimer = 0;
let patienceTimer = 0;

/**
 * Shows a notice for a few seconds.
 * @param {string} text
 */
export function notify(text) {
  clearTimeout(passingTimer);
  write(find("#notice"), text);
  passingTimer = window.setTimeout(() => write(find("#notice"), standing), PASSING_MS);
}

/**
 * Says that the page is trying to connect, until {@link showConnected} or {@link showProblem}.
 * @param {"connecting" | "reconnecting"} key
 */
export function showWaiting(key) {
  if (standing) return;
  stand(word(key));
  patienceTimer = window.setTimeout(() => stand(word("unreachable")), PATIENCE_MS);
}

/** @param {string} mirror */
export function showConnected(mirror) {
  stand("");
  find("#home").hidden = false;
  find("#home").title = mirror;
}

/**
 * Says why the page has stopped, and offers what to do about it.
 * @param {string} key
 * @param {string} remedy the key of the button's label
 * @param {() => void} act
 */
export function showProblem(key, remedy, act) {
  stand("");
  write(find("#problem p"), word(key));
  write(find("#problem button"), word(remedy));
  find("#problem button").onclick = act;
  find("#problem").hidden = false;
  for (const part of document.querySelectorAll("#casting, #wings, #scene, #chat, #invite")) {
    part.toggleAttribute("inert", true);
  }
}

/** @param {string} text */
function stand(text) {
  clearTimeout(patienceTimer);
  standing = text;
  write(find("#notice"), text);
  find("#home").hidden = true;
}
