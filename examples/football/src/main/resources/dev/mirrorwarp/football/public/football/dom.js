/**
 * The element that a selector names, which must be there.
 * @param {ParentNode} root
 * @param {string} selector
 */
export const part = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/**
 * Sets text, never markup. Text that is the same is left alone, so this may be called in every frame.
 * @param {ParentNode} root
 * @param {string} selector
 * @param {string} text
 */
export function write(root, selector, text) {
  const target = part(root, selector);
  if (target.textContent !== text) target.textContent = text;
}
