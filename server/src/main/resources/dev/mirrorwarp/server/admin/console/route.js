/** What the page shows is all in its address, after the `#`. So links, reloading and the Back button work. */

/** @typedef {Record<string, string | undefined>} Route */

/** @returns {Route} */
export const currentRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Route} route */
export function addressOf(route) {
  const given = /** @type {[string, string][]} */ (Object.entries(route).filter(([, value]) => value));
  return `#${new URLSearchParams(given)}`;
}
