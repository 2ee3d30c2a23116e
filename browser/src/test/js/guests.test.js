import { afterEach, expect, test, vi } from "vitest";
import { guestStorage } from "../../main/js/mirrorwarp.js";

// A real browser tests the tabs that have locks. These have none, as over plain HTTP to another machine.

afterEach(() => vi.unstubAllGlobals());

/**
 * Loads a page in the tab whose session storage this is.
 * @param {Map<string, string>} session
 */
async function load(session) {
  const page = new EventTarget();
  vi.stubGlobal("navigator", {});
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
  vi.stubGlobal("sessionStorage", {
    getItem: (/** @type {string} */ key) => session.get(key) ?? null,
    setItem: session.set.bind(session),
    removeItem: session.delete.bind(session),
  });
  return { storage: await guestStorage("game"), unload: () => page.dispatchEvent(new Event("pagehide")) };
}

test("without locks, a reloaded tab is the same guest and a duplicate is another", async () => {
  const session = new Map();
  const first = await load(session);
  first.storage?.setItem("one address", "ada");
  const copy = new Map(session);
  first.unload();

  expect((await load(session)).storage?.getItem("another address")).toBe("ada");
  expect((await load(copy)).storage?.getItem("one address")).toBeNull();
});

test("a browser that blocks storage gives none", async () => {
  vi.stubGlobal("navigator", {});

  expect(await guestStorage("game")).toBeNull();
});
