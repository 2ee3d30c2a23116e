/** @import { Cell, Entry } from "./api.js" */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 */
export const part = (id) => /** @type {T} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {(Node | string)[]} children
 */
export function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/** @param {Cell} row */
export const nameOf = (row) => `${row.table}[${row.key}]`;

/** @param {Entry} event */
export const titleOf = (event) => (event.sender ? `${event.rule}, from ${event.sender}` : event.rule);
