import { make } from "/dom.js";

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} name
 * @property {number} line
 * @property {boolean} isFirst
 * @property {string[]} facts
 * @property {{ to: string, isLocked: boolean }[]} arrows
 * @property {string[]} steps
 */

/** @typedef {{ x: number, y: number }} Point */

const SVG = "http://www.w3.org/2000/svg";

/** How far an arrow bends to its right, as a share of its length. That keeps the two of a two-way exit apart. */
const BEND = 0.08;

const HEAD_PX = 8;

/** @type {WeakMap<Element, ResizeObserver>} */
const observers = new WeakMap();

/** @param {Card} card */
export function cardOf({ name, line, facts }) {
  const heading = make("h4", {}, make("bdi", {}, name), " ", make("small", {}, `line ${line}`));
  return make("div", { className: "card" }, heading, ...facts.map((fact) => make("p", { className: "aside" }, fact)));
}

/**
 * Lays cards out in rows, by their distance from the first ones, and joins them with arrows. Those without any come first.
 * @param {HTMLElement} frame
 * @param {Card[]} cards
 */
export function drawGraph(frame, cards) {
  const elements = new Map(cards.map((card) => [card.id, cardOf(card)]));
  const svg = document.createElementNS(SVG, "svg");
  svg.ariaHidden = "true";
  for (const card of cards) {
    const targets = card.arrows.map(({ to }) => cards.find((other) => other.id === to)?.name).join(", ");
    if (targets) elements.get(card.id)?.append(make("p", { className: "unseen" }, `Leads to ${targets}`));
  }
  const rowOf = (/** @type {Card[]} */ row, className = "row") =>
    make("div", { className }, ...row.flatMap(({ id }) => elements.get(id) ?? []));
  const ends = new Set(cards.flatMap((card) => card.arrows.flatMap(({ to }) => [card.id, to])));
  const loose = cards.filter((card) => !ends.has(card.id));
  const sheet = make(
    "div",
    { className: "linked" },
    svg,
    ...rowsOf(cards.filter((card) => ends.has(card.id))).map((row) => rowOf(row)),
  );
  frame.replaceChildren(rowOf(loose, "row loose"), sheet);

  const boxOf = (/** @type {string} */ id) => elements.get(id) ?? sheet;
  const observer = new ResizeObserver(() =>
    svg.replaceChildren(
      ...cards.flatMap((card) => card.arrows.map(({ to, isLocked }) => arrow(boxOf(card.id), boxOf(to), isLocked))),
    ),
  );
  observers.get(frame)?.disconnect();
  observers.set(frame, observer);
  observer.observe(sheet);
}

/** @param {Card[]} cards */
function rowsOf(cards) {
  const left = new Map(cards.map((card) => [card.id, card]));
  const rows = [];
  for (let row = cards.filter((card) => card.isFirst); left.size; ) {
    if (!row.length) row = [...left.values()].slice(0, 1);
    for (const card of row) left.delete(card.id);
    rows.push(row);
    row = [...new Set(row.flatMap((card) => card.arrows.flatMap(({ to }) => left.get(to) ?? [])))];
  }
  return rows;
}

/**
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 * @param {boolean} isLocked
 */
function arrow(from, to, isLocked) {
  const [a, b] = [centreOf(from), centreOf(to)];
  const bend = { x: (a.x + b.x) / 2 - BEND * (b.y - a.y), y: (a.y + b.y) / 2 + BEND * (b.x - a.x) };
  const [start, end] = [edgeOf(from, bend), edgeOf(to, bend)];
  const heading = Math.atan2(end.y - start.y, end.x - start.x);
  const barb = (/** @type {number} */ turn) =>
    `${end.x - HEAD_PX * Math.cos(heading + turn)} ${end.y - HEAD_PX * Math.sin(heading + turn)}`;
  const group = document.createElementNS(SVG, "g");
  group.classList.toggle("locked", isLocked);
  for (const shape of [`M${start.x} ${start.y}L${end.x} ${end.y}`, `M${barb(0.45)}L${end.x} ${end.y}L${barb(-0.45)}`]) {
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", shape);
    group.append(path);
  }
  return group;
}

/**
 * @param {HTMLElement} box
 * @returns {Point}
 */
function centreOf(box) {
  return { x: box.offsetLeft + box.offsetWidth / 2, y: box.offsetTop + box.offsetHeight / 2 };
}

/**
 * Where a line from a box's centre towards a point leaves the box.
 * @param {HTMLElement} box
 * @param {Point} towards
 * @returns {Point}
 */
function edgeOf(box, towards) {
  const centre = centreOf(box);
  const [dx, dy] = [towards.x - centre.x, towards.y - centre.y || 1];
  const scale = Math.min(box.offsetWidth / 2 / Math.abs(dx), box.offsetHeight / 2 / Math.abs(dy));
  return { x: centre.x + dx * scale, y: centre.y + dy * scale };
}
