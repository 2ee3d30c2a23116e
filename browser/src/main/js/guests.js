/** @import { Store } from "./credentials.js" */

/** On a reload, the old page may hold its lock for a moment longer. */
const HANDOVER_MS = 1000;

/**
 * A `storage` for `join` with which a guest outlasts their tab, while tabs that are open at once are different guests,
 * duplicates included. The browser has numbered slots, and each tab locks the one that it had before a reload, or else
 * the first free one. Call it once in a page.
 * @param {string} name stands for one mesh: its credential is offered to every address that is joined with this storage
 * @returns {Promise<Store | null>} null if the browser blocks storage
 */
export async function guestStorage(name) {
  try {
    const key = `${name} guest ${navigator.locks ? await takeSlot(`${name} slot`) : 1}`;
    const store = navigator.locks ? localStorage : unsharedSession(key);
    return {
      getItem: () => store.getItem(key),
      setItem: (_address, token) => store.setItem(key, token),
      removeItem: () => store.removeItem(key),
    };
  } catch {
    return null;
  }
}

/** @param {string} key */
async function takeSlot(key) {
  let slot = Number(sessionStorage.getItem(key));
  if (!slot || !(await lock(`${key} ${slot}`, { signal: AbortSignal.timeout(HANDOVER_MS) }).catch(() => false))) {
    slot = 1;
    while (!(await lock(`${key} ${slot}`, { ifAvailable: true }))) slot++;
  }
  sessionStorage.setItem(key, `${slot}`);
  return slot;
}

/**
 * Holds a lock for as long as the page lives, and resolves to whether it could.
 * @param {string} name
 * @param {LockOptions} options
 * @returns {Promise<boolean>}
 */
function lock(name, options) {
  return new Promise((resolve, reject) => {
    navigator.locks
      .request(name, options, (held) => {
        resolve(held !== null);
        return held && new Promise(() => {});
      })
      .catch(reject);
  });
}

/**
 * Plain HTTP to another machine has no locks, so there a guest lasts as long as the tab. A duplicate starts with a copy
 * of the tab's storage, and knows itself by the mark that a page leaves there while it is open.
 * @param {string} key
 */
function unsharedSession(key) {
  const markKey = `${key} is open`;
  const mark = () => sessionStorage.setItem(markKey, "true");
  if (sessionStorage.getItem(markKey)) sessionStorage.removeItem(key);
  mark();
  addEventListener("pageshow", mark);
  addEventListener("pagehide", () => sessionStorage.removeItem(markKey));
  return sessionStorage;
}
