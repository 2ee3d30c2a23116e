import { write } from "./dom.js";

/** @import { Wording } from "./types.js" */

/** @type {Wording | undefined} */
let current;

/**
 * One of the page's messages, in the story's language.
 * @param {string} key
 */
export function word(key) {
  return current?.words.get(key) ?? "";
}

/**
 * Sets the page's language and direction, and fills in each element that names a message.
 * @param {Wording} wording
 */
export function useWording(wording) {
  if (wording === current) return;
  current = wording;
  const root = document.documentElement;
  root.lang = wording.language || "en";
  // Without a direction, the style sheet has each text take that of its first letter.
  if (wording.language) root.dir = wording.rightToLeft ? "rtl" : "ltr";
  else root.removeAttribute("dir");
  for (const element of document.querySelectorAll("[data-text]")) {
    write(element, word(element.getAttribute("data-text") ?? ""));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = word(element.getAttribute("data-label") ?? "");
  }
}
