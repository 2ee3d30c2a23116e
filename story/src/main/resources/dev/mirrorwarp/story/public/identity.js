import { guestStorage } from "/mirrorwarp/mirrorwarp.js";
import { browserStorage, tabStorage } from "./storage.js";

/** Where a tab that was open before the upgrade from 0.1.0 has its credential. */
const EARLIER = "story guest";

/**
 * The `storage` for `join`. A guest's credential is what holds their role, so the browser keeps it after the tab has closed.
 * Tabs that are open at once are different guests, so one person can try two roles.
 * @param {string} room
 * @param {boolean} isNewcomer whether the player has asked for another role
 */
export async function guestOf(room, isNewcomer) {
  const name = `story ${room}`;
  const store = navigator.locks ? await guestStorage(name) : withoutLocks(name, isNewcomer);
  const earlier = tabStorage.get(EARLIER);
  if (earlier) store?.setItem("", earlier);
  tabStorage.remove(EARLIER);
  return store;
}

/**
 * Over plain HTTP a tab cannot tell whether another is open. Keeping the role matters more, so a new tab takes it over unless it
 * asks for another.
 * @param {string} key
 * @param {boolean} isNewcomer
 */
function withoutLocks(key, isNewcomer) {
  const offered = tabStorage.get(key) ?? (isNewcomer ? undefined : browserStorage.get(key));
  return {
    getItem: () => offered ?? null,
    setItem(/** @type {string} */ _, /** @type {string} */ token) {
      tabStorage.set(key, token);
      if ([undefined, offered].includes(browserStorage.get(key))) browserStorage.set(key, token);
    },
    removeItem() {},
  };
}
