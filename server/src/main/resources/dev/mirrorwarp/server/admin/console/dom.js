/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. A string child is always text, never markup.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | boolean>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/**
 * Gives an element these children, and changes only what differs, so that focus, selection and typing survive.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const wanted = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  const shown = [...parent.childNodes];
  for (const surplus of shown.slice(wanted.length)) surplus.remove();
  wanted.forEach((next, index) => {
    const old = shown[index];
    if (!old) {
      parent.append(next);
    } else if (old.isEqualNode(next)) {
      return;
    } else if (old instanceof Element && next instanceof Element && canBecome(old, next)) {
      for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of next.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      patch(old, [...next.childNodes]);
    } else {
      old.replaceWith(next);
    }
  });
}

/**
 * A button is replaced instead, since its listener belongs to its label.
 * @type {(old: Element, next: Element) => boolean}
 */
const canBecome = (old, next) => old.tagName === next.tagName && old.tagName !== "BUTTON";

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));
