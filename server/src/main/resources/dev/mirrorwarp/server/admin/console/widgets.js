import { h } from "./dom.js";
import { addressOf } from "./route.js";

/** @import { Child } from "./dom.js" */
/** @import { Route } from "./route.js" */

export const PAGE_ROWS = 50;

const MAX_VALUE_LENGTH = 2_000;

/**
 * A character that cannot be seen, and so could hide a name, pass it off as another, or end its isolation. Joiners and
 * selectors are left alone where they may be part of an emoji or a script.
 */
const UNSEEN = /(^\s|\s$|[\p{Cc}\p{Zl}\p{Zp}]|(?!(?<=\P{ASCII})[\p{Join_Control}\p{VS}\p{Emoji_Component}])\p{DI})/gu;

/** @param {number} code */
const hex = (code) => code.toString(16).padStart(4, "0");

/**
 * Text from a player or a game. It is isolated, so that right-to-left characters cannot reorder what stands beside it.
 * @param {string} text
 */
export const quoted = (text) =>
  h("bdi", {}, ...text.split(UNSEEN).map((part, index) => (index % 2 ? marked(part) : part)));

/**
 * Shows a character's code, and keeps the character, so that a name can be copied.
 * @param {string} character
 */
const marked = (character) =>
  h("span", { class: "unseen", "data-code": hex(character.codePointAt(0) ?? 0) }, character);

/**
 * A value may be long, and JSON's escapes cost less than marks.
 * @param {string} character
 */
const escaped = (character) => character.replace(/./gs, (unit) => `\\u${hex(unit.charCodeAt(0))}`);

/** @param {string} room */
export const roomLink = (room) => h("a", { href: addressOf({ view: "room", room }) }, quoted(room));

/** @param {string} kind */
export const kindName = (kind) => kind || "(default)";

/** @param {unknown} value */
export function plainValue(value) {
  const text = JSON.stringify(value ?? null);
  const more = text.length - MAX_VALUE_LENGTH;
  const shown = text.slice(0, MAX_VALUE_LENGTH).replace(UNSEEN, escaped);
  return h("code", {}, quoted(shown), more > 0 && `… and ${count(more)} more characters`);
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
 * @typedef {[heading: string, cell: (row: T) => Child, style?: "number" | "actions"]} Column
 */

/**
 * @template T
 * @param {T[]} rows
 * @param {string} ifEmpty
 * @param {Column<T>[]} columns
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
 * One page of a list, with links to the others.
 * @template T
 * @param {Route} route
 * @param {string} field the part of the route that holds this list's page
 * @param {import("./api.js").Page<T>} page
 * @param {string} ifEmpty said only on the first page, since a later one can be empty while the list is not
 * @param {Column<T>[]} columns
 */
export const pagedTable = (route, field, { rows, next }, ifEmpty, columns) => [
  table(rows, route[field] ? "This page is empty now." : ifEmpty, columns),
  pager(route, field, next),
];

/** @type {(route: Route, field: string, next: string | undefined) => HTMLElement} */
const pager = (route, field, next) =>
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
