const COLOURS = ["#ffb454", "#4cc9f0", "#f67fc0"];

/** @param {number} mirror */
export const colourOf = (mirror) => COLOURS[mirror % COLOURS.length];

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * Leaves text that has not changed alone, so that it can be selected and is announced once.
 * @type {(target: Element, text: string) => void}
 */
export const setText = (target, text) => {
  if (target.textContent !== text) target.textContent = text;
};
