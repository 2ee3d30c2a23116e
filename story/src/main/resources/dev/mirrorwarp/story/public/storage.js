/**
 * Web storage that may be blocked or full. What it cannot keep is forgotten.
 * @param {() => Storage} open
 */
function tolerant(open) {
  /**
   * @template T
   * @param {(storage: Storage) => T} use
   */
  const attempt = (use) => {
    try {
      return use(open());
    } catch {
      return undefined;
    }
  };
  return {
    get: (/** @type {string} */ key) => attempt((storage) => storage.getItem(key)) ?? undefined,
    set: (/** @type {string} */ key, /** @type {string} */ value) => attempt((storage) => storage.setItem(key, value)),
    remove: (/** @type {string} */ key) => attempt((storage) => storage.removeItem(key)),
  };
}

export const tabStorage = tolerant(() => sessionStorage);
export const browserStorage = tolerant(() => localStorage);
