import { h } from "./dom.js";
import { addressOf } from "./route.js";

/** @import { Child } from "./dom.js" */
/** @import { Route } from "./route.js" */

export const PAGE_ROWS = 50;

const MAX_VALUE_LENGTH = 2_000;

/**
 * Text from a player or a game. It is isolated, so that right-to-left characters cannot reorder what stands beside it.
 * @param {string} text
 */
export const quoted = (text) => h("bdi", {}, text);

/** @param {string} room */
export const roomLink = (room) => h("a", { href: addressOf({ view: "room", room }) }, quoted(room));

/** @param {string} kind */
export const kindName = (kind) => kind || "(default)";

/** @param {unknown} value */
export function plainValue(value) {
  const text = JSON.stringify(value ?? null);
  const more = text.length - MAX_VALUE_LENGTH;
  return h("code", {}, quoted(text.slice(0, MAX_VALUE_LENGTH)), more > 0 && `… and ${count(more)} more characters`);
}

/** @type {(text: string, tone?: "good" | "bad" | "") => HTMLElement} */
export const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);

/** @param {Child[]} children */
export const note = (...children) => h("p", { class: "note" }, ...children);

/** @type {(id: string, title: string, ...children: Child[]) => HTMLElement} */
export const section = (id, title, ...children) => h("section", { id }, h("h2", {}, title), ...children);

/** @param {[string, Child][]} pairs */
export const facts = (pairs) =>
  h("dl", {}, ...pairs.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))));

/**
 * @template T
 * @param {T[]} rows
 * @param {string} ifEmpty
 * @param {[heading: string, cell: (row: T) => Child, style?: "number" | "actions"][]} columns
 */
export function table(rows, ifEmpty, columns) {
  if (rows.length === 0) return note(ifEmpty);
  const headings = columns.map(([heading, , style]) => h("th", { class: style ?? false }, heading));
  /** @param {T} row */
  const cells = (row) =>
    columns.map(([heading, cell, style]) => h("td", { class: style ?? false, "data-heading": heading }, cell(row)));
  return h(
    "table",
    { class: columns.length > 4 && "wide" },
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...rows.map((row) => h("tr", {}, ...cells(row)))),
  );
}

/**
 * Links to a list's other pages.
 * @param {Route} route
 * @param {string} field the part of the route that holds this list's page
 * @param {string | undefined} next
 */
export const pager = (route, field, next) =>
  h(
    "p",
    { class: "pager" },
    route[field] && h("a", { href: addressOf({ ...route, [field]: undefined }) }, "First page"),
    next && h("a", { href: addressOf({ ...route, [field]: next }), rel: "next" }, "Next page"),
  );

/** @type {(number: number, decimals?: number) => string} */
export const count = (number, decimals = 0) =>
  number.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/** @type {[unit: string, seconds: number][]} */
const UNITS = [
  ["days", 86_400],
  ["h", 3_600],
  ["min", 60],
  ["s", 1],
  ["ms", 1e-3],
  ["µs", 1e-6],
];

/** @param {number} seconds */
export function duration(seconds) {
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? ["ms", 1e-3];
  return `${count(seconds / length, 1)}\u00a0${unit}`;
}

/** @param {string} phrase */
export const sentence = (phrase) => `${phrase.charAt(0).toUpperCase()}${phrase.slice(1)}.`;
