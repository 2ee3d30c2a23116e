import { find, make, reconcile, write } from "./dom.js";
import { showMap } from "./map.js";
import { word } from "./words.js";

/** @import { Act, Choice, Scene, Subject } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {(act: Act) => void} perform
 */
export function showScene(scene, perform) {
  if (find("#place").textContent !== scene.place) find("#scene").scrollTop = 0;
  write(find("#place"), scene.place);
  write(find("#setting"), scene.text);
  showChoices(find("#actions"), scene.actions, "", perform);
  showChoices(find("#exits"), scene.exits, "", perform);
  showSubjects(find("#company"), scene.company, perform);
  showSubjects(find("#things"), scene.things, perform);
  showSubjects(find("#inventory"), scene.inventory, perform);
  showMap(scene.map);
  const speech = /** @type {HTMLInputElement} */ (find("#speech"));
  speech.placeholder = scene.prompt || (scene.company.length ? "" : word("alone"));
}

/**
 * @param {Element} list
 * @param {Subject[]} subjects
 * @param {(act: Act) => void} perform
 */
function showSubjects(list, subjects, perform) {
  const identify = (/** @type {Subject} */ subject) => [
    subject.name,
    subject.played,
    subjects.filter((other) => other.name === subject.name).indexOf(subject),
  ];
  reconcile(list, subjects, card, identify).forEach((item, index) => {
    showChoices(find(".choices", item), subjects[index].choices, subjects[index].name, perform);
  });
}

/** @param {Subject} subject */
function card({ name, text, played }) {
  const tag = played ? [" ", make("small", {}, word("player"))] : [];
  return make(
    "li",
    {},
    make("h4", {}, name, ...tag),
    make("p", { className: "aside" }, text),
    make("ul", { className: "choices" }),
  );
}

/**
 * @param {Element} list
 * @param {Choice[]} choices
 * @param {string} subject tells one "Take" from another, for those who do not see what it stands beside
 * @param {(act: Act) => void} perform
 */
function showChoices(list, choices, subject, perform) {
  reconcile(list, choices, ({ label, description, act, barred }) => {
    const ariaLabel = subject ? `${label}: ${subject}` : description || null;
    const button = make("button", { type: "button", ariaLabel, className: barred ? "barred" : "" }, label);
    if (barred) button.dataset.note = word("barred");
    // By a double click's second half, another choice may have taken this one's place.
    button.addEventListener("click", (click) => click.detail < 2 && perform(act));
    return make("li", {}, button);
  });
}
