import { ask } from "./api.js";
import { h } from "./dom.js";
import { count, duration, kindName, note, plainValue, roomLink, section, table } from "./widgets.js";

/**
 * @typedef {Record<"kind" | "rule" | "trigger", string> & Record<"runs" | "reruns" | "failures" | "millis", number>} Rule
 * @typedef {object} Report
 * @property {Rule[]} rules
 * @property {{ room: string, table: string, key: unknown, reruns: number }[]} rows
 * @property {{ table: string, reruns: number }[]} tables
 */

/** An older report says nothing about now. */
const MAX_GAP_MS = 5_000;

/** @type {{ rules: Rule[], atMs: number }} */
let last = { rules: [], atMs: Number.NEGATIVE_INFINITY };

/** @type {import("./main.js").View} */
export async function rulesView() {
  /** @type {Report} */
  const { rules, rows, tables } = await ask("rules");
  const before = last;
  last = { rules, atMs: performance.now() };
  const gapMs = last.atMs - before.atMs;
  /** @param {Rule} now */
  const shareOfCore = (now) => {
    const was = before.rules.find(
      (old) => old.kind === now.kind && old.rule === now.rule && old.trigger === now.trigger,
    );
    return was && was.millis <= now.millis && gapMs < MAX_GAP_MS
      ? `${count((100 * (now.millis - was.millis)) / gapMs, 1)}%`
      : "–";
  };
  return [
    section(
      "rules",
      "Rules",
      note("On this mirror, since it started. The costliest come first."),
      table(rules, "No rule has run yet.", [
        ["Rule", ({ rule, trigger }) => h("span", {}, rule, " ", h("small", {}, trigger))],
        ["Kind", ({ kind }) => kindName(kind)],
        ["Time", ({ millis }) => duration(millis / 1e3), "number"],
        ["Each run", ({ millis, runs }) => duration(millis / 1e3 / runs), "number"],
        ["Of a core, now", shareOfCore, "number"],
        ["Runs", ({ runs }) => count(runs), "number"],
        ["Re-runs", ({ reruns }) => count(reruns), "number"],
        ["Failures", ({ failures }) => h("span", { class: failures > 0 && "bad" }, count(failures)), "number"],
      ]),
    ),
    section(
      "hot-rows",
      "Rows that cause re-runs",
      note("In the last five to ten minutes: how often a late change to a row made an event run again."),
      table(rows, "None stands out.", [
        ["Room", ({ room }) => roomLink(room)],
        ["Table", ({ table }) => table],
        ["Key", ({ key }) => (key === null ? "–" : plainValue(key))],
        ["Re-runs", ({ reruns }) => count(reruns), "number"],
      ]),
    ),
    section(
      "hot-tables",
      "The same by table, in all rooms",
      table(tables, "No event has run again.", [
        ["Table", ({ table }) => table],
        ["Re-runs", ({ reruns }) => count(reruns), "number"],
      ]),
    ),
  ];
}
