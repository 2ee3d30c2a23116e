/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem">} Store */

/** As many as a home looks at in one token. */
const MAX_STORED = 64;

/**
 * What the player joins with: the game's own token, or else a guest's. A guest's is stored under the addresses that the
 * page named, so that it survives a reload and is never offered at another address.
 *
 * Several meshes may take turns at one address, as on a developer's machine. So the credentials of all are kept, the last
 * used first, with spaces between them. They are offered together, and the home's welcome says which is its own.
 */
export class Credentials {
  #given;
  #keys;
  #store;
  #issued = "";

  /**
   * @param {string | (() => string | Promise<string>) | undefined} given
   * @param {string[]} addresses
   * @param {Store | null | undefined} store the tab's own by default
   */
  constructor(given, addresses, store) {
    this.#given = given;
    this.#keys = addresses.map((address) => `mirrorwarp guest ${address}`);
    this.#store = store;
    if (!given) this.#issued = this.#withStored("");
  }

  async token() {
    const token = this.#issued || (typeof this.#given === "function" ? await this.#given() : (this.#given ?? ""));
    if (typeof token !== "string") throw new TypeError(`a token is a string, not ${token}`);
    return token;
  }

  /** The guest's credential, or nothing. */
  get issued() {
    return this.#issued;
  }

  /** @param {string} token as in a welcome: empty if it is as before */
  keep(token) {
    this.#issued = token || this.#issued;
    if (!this.#issued || this.#given) return;
    const all = this.#withStored(this.#issued);
    this.#eachKey((store, key) => store.setItem(key, all));
  }

  /**
   * Stops offering a credential that was refused, and returns whether there was one. It stays stored, since it may
   * be another mesh's, or the room may only be closed to all guests.
   */
  forget() {
    if (this.#given || !this.#issued) return false;
    this.#issued = "";
    return true;
  }

  /** @param {string} first goes before the stored credentials */
  #withStored(first) {
    const lists = [first];
    this.#eachKey((store, key) => lists.push(store.getItem(key) ?? ""));
    return [...new Set(lists.join(" ").split(" "))].filter(Boolean).slice(0, MAX_STORED).join(" ");
  }

  /** @param {(store: Store, key: string) => void} action */
  #eachKey(action) {
    try {
      // Through `window`, since newer Nodes have one sessionStorage that all clients in the process would share.
      const store = this.#store === undefined ? globalThis.window?.sessionStorage : this.#store;
      if (store) for (const key of this.#keys) action(store, key);
    } catch {
      // Storage is blocked or full. The guest then lasts as long as the page.
    }
  }
}
