import { Closed, join } from "/mirrorwarp/mirrorwarp.js";
import { guestOf } from "./identity.js";
import { startAgain } from "./invitation.js";
import { showProblem } from "./notices.js";
import { fetchJson, pause } from "./requests.js";

/** @import { Room } from "./types.js" */

/**
 * The message for each farewell that has one of its own.
 * @type {Record<string, string>}
 */
const FAREWELLS = {
  ROOM_FULL: "full",
  UNAUTHORIZED: "sign_in",
  REPLACED: "other_tab",
  BANNED: "banned",
};

/**
 * Joins a performance, and keeps trying while no mirror answers.
 * @param {ReturnType<typeof import("./invitation.js").readAddress>} address
 * @returns {Promise<Room>}
 */
export async function connect({ name, starts, isNewcomer, token }) {
  const storage = await guestOf(name, isNewcomer);
  const mode = starts ? "JOIN_OR_CREATE" : "JOIN";
  for (; ; await pause()) {
    try {
      // A story can wait for TCP, and the page's security policy can stay strict.
      return await join(await fetchJson(`home.json${location.search}`), {
        room: name,
        mode,
        storage,
        token,
        datagrams: false,
      });
    } catch (fault) {
      if (!(fault instanceof Closed && fault.reason === "UNAVAILABLE")) throw fault;
    }
  }
}

/**
 * @param {unknown} fault
 * @param {string} name the performance's
 */
export function bidFarewell(fault, name) {
  const reason = fault instanceof Closed ? fault.reason : "";
  if (reason === "NO_SUCH_ROOM" || reason === "OTHER_WORLD") showProblem("missing", "start", () => startAgain(name));
  else showProblem(FAREWELLS[reason] ?? "closed", "reload", () => location.reload());
  if (!reason) throw fault;
}
