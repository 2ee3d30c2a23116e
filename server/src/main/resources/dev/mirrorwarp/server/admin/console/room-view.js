import { ban, close, kick, record, release, remove, stopRecording, submit } from "./actions.js";
import { ApiError, ask } from "./api.js";
import { h } from "./dom.js";
import { stateBadges } from "./rooms-view.js";
import { addressOf } from "./route.js";
import {
  badge,
  count,
  duration,
  facts,
  kindName,
  note,
  PAGE_ROWS,
  pagedTable,
  plainValue,
  quoted,
  roomLink,
  section,
} from "./widgets.js";

/** @import { Page } from "./api.js" */
/** @import { Command, Game, Room } from "./rooms-view.js" */
/** @import { Route } from "./route.js" */

/**
 * @typedef {object} Timer
 * @property {string} type
 * @property {unknown} value
 * @property {string} [name]
 * @property {number} [dueSeconds]
 * @property {number} [everySeconds]
 * @property {string} [from]
 * @property {string} [to]
 */

/** @type {import("./main.js").View} */
export async function roomView(route) {
  const room = route.room ?? "";
  /** @type {Game} */
  const { kinds, records } = await ask("game");
  const { tables = [], commands = [] } =
    kinds.find(({ name }) => name && room.startsWith(`${name}:`)) ?? kinds.find(({ name }) => !name) ?? {};
  try {
    const summary = await summaryOf(room, commands, records);
    return [
      summary,
      ...(await Promise.all([playersOf(room, route), tablesOf(room, tables, route), timersOf(room, route)])),
    ];
  } catch (error) {
    if (!(error instanceof ApiError && error.noSuchRoom)) throw error;
    return [heading(room, h("p", { class: "bad" }, "There is no such room."), commandsOf(room, commands))];
  }
}

/** @type {(room: string, ...children: import("./dom.js").Child[]) => HTMLElement} */
const heading = (room, ...children) => h("section", { id: "room" }, h("h2", {}, quoted(room)), ...children);

/** @type {(room: string, commands: Command[]) => HTMLElement | false} */
const commandsOf = (room, commands) =>
  commands.length > 0 &&
  h(
    "p",
    { class: "buttons", id: "commands" },
    h("span", { class: "note" }, "Server commands:"),
    ...commands.map((command) => submit(room, command)),
  );

/** @type {(name: string, commands: Command[], records: Game["records"]) => Promise<HTMLElement>} */
async function summaryOf(name, commands, records) {
  /** @type {Room} */
  const room = await ask("room", { room: name });
  const isQuarantined = room.state === "quarantined";
  const recording = records === "all" ? [] : [room.recorded ? stopRecording : record];
  const actions = isQuarantined ? [release, remove] : [...recording, ...(room.slowed ? [release] : []), close, remove];
  return heading(
    name,
    facts([
      ["Kind", kindName(room.kind)],
      ["State", stateBadges(room)],
      ["Players", count(room.players)],
    ]),
    room.quarantine && h("p", { class: "bad" }, "Quarantined: ", quoted(room.quarantine)),
    h("p", { class: "buttons" }, ...actions.map((action) => action(name))),
    records === "all" && note("This mirror records every room."),
    records === "none" && room.recorded && note("This mirror has no directory for recordings, and so writes none."),
    !isQuarantined && commandsOf(name, commands),
  );
}

/** @type {(room: string, route: Route) => Promise<HTMLElement>} */
async function playersOf(room, route) {
  /** @type {Page<{ player: string, away: boolean, seconds: number }>} */
  const seats = await ask("seats", { room, page: route.seats, limit: PAGE_ROWS });
  return section(
    "players",
    "Players",
    ...pagedTable(route, "seats", seats, "Nobody is here.", [
      ["Player", ({ player }) => quoted(player)],
      ["State", ({ away }) => (away ? badge("away") : badge("connected", "good"))],
      ["Here for", ({ seconds }) => duration(seconds), "number"],
      ["", ({ player }) => h("span", { class: "buttons" }, kick(room, player), ban(player)), "actions"],
    ]),
  );
}

/** @type {(room: string, tables: string[], route: Route) => Promise<HTMLElement>} */
async function tablesOf(room, tables, route) {
  const chosen = tables.find((name) => name === route.table) ?? tables[0];
  if (!chosen) return section("tables", "Tables", note("Its kind has none."));
  /** @type {Page<{ key: unknown, value: unknown }>} */
  const rows = await ask("read", { room, table: chosen, page: route.rows, limit: PAGE_ROWS });
  /** @param {string} name */
  const tab = (name) =>
    h("a", { href: addressOf({ ...route, table: name, rows: "" }), "aria-current": name === chosen && "true" }, name);
  return section(
    "tables",
    "Tables",
    h("nav", {}, ...tables.map(tab)),
    ...pagedTable(route, "rows", rows, "It has no rows.", [
      ["Key", ({ key }) => plainValue(key)],
      ["Value", ({ value }) => plainValue(value)],
    ]),
  );
}

/** @type {(room: string, route: Route) => Promise<HTMLElement>} */
async function timersOf(room, route) {
  /** @type {Page<Timer>} */
  const timers = await ask("timers", { room, page: route.timers, limit: PAGE_ROWS });
  /** @param {Timer} timer */
  const nameOf = ({ name = "–", from, to }) => {
    if (from === undefined || to === undefined) return quoted(name);
    return h("span", {}, ...(from === room ? ["message to ", roomLink(to)] : ["message from ", roomLink(from)]));
  };
  return section(
    "timers",
    "Timers",
    ...pagedTable(route, "timers", timers, "None is set.", [
      ["Timer", ({ type }) => type],
      ["Name", nameOf],
      ["Value", ({ value }) => plainValue(value)],
      ["Due in", ({ dueSeconds }) => (dueSeconds === undefined ? "on release" : duration(dueSeconds)), "number"],
      ["Every", ({ everySeconds }) => (everySeconds ? duration(everySeconds) : "–"), "number"],
    ]),
  );
}
