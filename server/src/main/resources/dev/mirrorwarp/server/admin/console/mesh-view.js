import { retryEffects, skipEffect } from "./actions.js";
import { ask } from "./api.js";
import { h } from "./dom.js";
import { addressOf } from "./route.js";
import { badge, count, duration, facts, note, quoted, roomLink, section, sentence, table } from "./widgets.js";

/**
 * @typedef {object} Status
 * @property {string} name
 * @property {string} game
 * @property {boolean} serving
 * @property {number} epoch
 * @property {string | null} leader
 * @property {number} finalCut
 * @property {number | null} finalityLagMs
 * @property {string | null} holdupText
 * @property {number} clients
 * @property {number} rooms
 * @property {number} awakeRooms
 * @property {number} quarantinedRooms
 * @property {Member[]} members
 * @property {string[]} problems
 */

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {boolean} active
 * @property {boolean} heard
 * @property {boolean} troubled
 * @property {number | null} roundTripMs
 * @property {number | null} clockOffsetMs
 */

/** @typedef {Record<"id" | "room" | "type" | "value" | "cause", string> & { tries: number, waiting: number }} Effect */

/** @type {import("./main.js").View} */
export async function meshView(_route, status) {
  /** @type {{ effects: Effect[] }} */
  const { effects } = await ask("effects/list");
  const quarantined = addressOf({ view: "rooms", state: "quarantined" });
  /** @type {(member: Member, millis: number | null) => string} */
  const ofLink = (member, millis) => (member.name === status.name || millis === null ? "–" : `${count(millis, 1)} ms`);
  return [
    section(
      "summary",
      "This mirror",
      facts([
        ["State", status.serving ? badge("serving", "good") : badge("not serving", "bad")],
        ["Clients", count(status.clients)],
        ["Rooms", h("a", { href: addressOf({ view: "rooms" }) }, count(status.rooms))],
        ["Awake", h("a", { href: addressOf({ view: "rooms", state: "awake" }) }, count(status.awakeRooms))],
        ["Quarantined", h("a", { href: quarantined }, count(status.quarantinedRooms))],
      ]),
      ...status.problems.map((problem) => h("p", { class: "bad" }, quoted(sentence(`it ${problem}`)))),
    ),
    section(
      "finality",
      "Finality",
      facts([
        ["Last final cut", count(status.finalCut)],
        ["Its age", status.finalityLagMs === null ? "–" : duration(status.finalityLagMs / 1e3)],
        ["Epoch", count(status.epoch)],
        ["Leader", status.leader ?? "none"],
      ]),
      status.holdupText
        ? h("p", { class: "bad" }, "Held up: ", quoted(status.holdupText), ".")
        : status.serving && note("Nothing holds it up."),
    ),
    section(
      "mirrors",
      "Mirrors and links",
      table(status.members, "None is known yet.", [
        ["Mirror", ({ name }) => (name === status.name ? `${name} (this one)` : name)],
        ["State", (member) => stateOf(member.name === status.name ? { ...member, active: status.serving } : member)],
        ["Round trip", (member) => ofLink(member, member.roundTripMs), "number"],
        ["Clock offset", (member) => ofLink(member, member.clockOffsetMs), "number"],
      ]),
    ),
    section(
      "effects",
      "Stuck effects",
      table(effects, "This mirror has none.", [
        ["Room", ({ room }) => roomLink(room)],
        ["Effect", ({ value }) => h("code", {}, quoted(value))],
        ["Cause", ({ cause }) => quoted(cause)],
        ["Tries", ({ tries }) => count(tries), "number"],
        ["Waiting", ({ waiting }) => count(waiting), "number"],
        ["", ({ id }) => skipEffect(id), "actions"],
      ]),
      effects.length > 0 && h("p", { class: "buttons" }, retryEffects()),
    ),
  ];
}

/** @param {Member} member */
function stateOf({ active, heard, troubled }) {
  if (!heard) return badge("silent", "bad");
  if (!active) return badge("not active", "bad");
  return troubled ? badge("has problems", "bad") : badge("active", "good");
}
