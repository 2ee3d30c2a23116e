import { ask } from "./api.js";
import { h } from "./dom.js";
import { badge, count, kindName, note, PAGE_ROWS, pagedTable, roomLink, section } from "./widgets.js";

/**
 * @typedef {object} Room
 * @property {string} name
 * @property {string} kind
 * @property {"awake" | "asleep" | "quarantined"} state
 * @property {number} players
 * @property {boolean} recorded
 * @property {boolean} full
 * @property {boolean} slowed
 * @property {string} [quarantine] its cause
 */

/** @typedef {{ name: string, fields: import("./confirm.js").Field[] }} Command */

/**
 * @typedef {object} Game
 * @property {"all" | "chosen" | "none"} records which rooms this mirror records
 * @property {{ name: string, tables: string[], commands: Command[] }[]} kinds
 */

const STATES = ["awake", "asleep", "quarantined"];

/** @type {import("./main.js").View} */
export async function roomsView(route) {
  const { prefix = "", state, page } = route;
  /** @type {Game} */
  const { kinds } = await ask("game");
  const kind = kinds.find(({ name }) => kindName(name) === route.kind)?.name;
  /** @type {import("./api.js").Page<Room>} */
  const rooms = await ask("rooms", { kind, prefix, state, page, limit: PAGE_ROWS });
  const kindNames = kinds.map(({ name }) => kindName(name));
  const mayBeNew = prefix && !page && !route.kind && !state && rooms.rows[0]?.name !== prefix;
  return [
    section(
      "rooms",
      "Rooms",
      h(
        "form",
        { class: "filter" },
        h("label", {}, "Name begins with", h("input", { name: "prefix", value: prefix, autocapitalize: "off" })),
        menu("Kind", "kind", kindNames, route.kind),
        menu("State", "state", STATES, state),
      ),
      ...pagedTable(route, "page", rooms, "No room matches.", [
        ["Room", ({ name }) => roomLink(name)],
        ["Kind", ({ kind }) => kindName(kind)],
        ["State", stateBadges],
        ["Players", ({ players }) => count(players), "number"],
      ]),
      mayBeNew && note("There is no room named ", roomLink(prefix), "."),
    ),
  ];
}

/** @param {Room} room */
export const stateBadges = ({ state, recorded, slowed, full }) =>
  h(
    "span",
    { class: "badges" },
    badge(state, state === "awake" ? "good" : state === "asleep" ? "" : "bad"),
    recorded && badge("recorded"),
    slowed && badge("slowed", "bad"),
    full && badge("at its size limit", "bad"),
  );

/** @type {(label: string, name: string, choices: string[], chosen: string | undefined) => HTMLElement} */
function menu(label, name, choices, chosen) {
  const options = choices.map((choice) => h("option", { selected: choice === chosen }, choice));
  return h("label", {}, label, h("select", { name }, h("option", { value: "" }, "any"), ...options));
}
