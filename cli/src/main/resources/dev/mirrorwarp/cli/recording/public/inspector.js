import { button, element, titleOf } from "./dom.js";

/** @import { Cell, Entry, State } from "./api.js" */

/** The tables and the latest events. What has not changed stays in place, so that it can be chosen while the recording plays. */
export class Inspector {
  #tables;
  #events;
  #onRow;
  #onEvent;
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();

  /**
   * @param {HTMLElement} tables
   * @param {HTMLElement} events
   * @param {(row: Cell) => void} onRow
   * @param {(event: Entry) => void} onEvent
   */
  constructor(tables, events, onRow, onEvent) {
    this.#tables = tables;
    this.#events = events;
    this.#onRow = onRow;
    this.#onEvent = onEvent;
  }

  /** @param {State} state */
  show(state) {
    const before = this.#shown;
    this.#shown = new Map();
    /** @type {(id: string, make: () => HTMLElement) => HTMLElement} */
    const reuse = (id, make) => {
      const line = before.get(id) ?? make();
      this.#shown.set(id, line);
      return line;
    };
    const rows = state.tables.flatMap(({ name, count, rows }) => {
      const heading = reuse(`table ${name}`, () => element("h3", ""));
      heading.textContent = `${name} (${rows.length < count ? `${rows.length} of ${count}` : count})`;
      const lines = rows.map((row) => {
        const line = reuse(`row ${row.id}`, () => this.#lineOf(row));
        /** @type {Element} */ (line.lastElementChild).textContent = row.value;
        return line;
      });
      return [heading, ...lines];
    });
    place(this.#tables, rows);
    place(
      this.#events,
      state.events.toReversed().map((event) => reuse(`event ${event.id}`, () => this.#entryOf(event))),
    );
  }

  /** @param {Cell} row */
  #lineOf(row) {
    return button("line", () => this.#onRow(row), element("bdi", "key", row.key), element("bdi", "value"));
  }

  /** @param {Entry} event */
  #entryOf(event) {
    const details = [event.record, event.outcome, ...event.effects.map((effect) => `emits ${effect}`)];
    return button(
      event.outcome ? "line odd" : "line",
      () => this.#onEvent(event),
      element("span", "key", event.clock),
      element(
        "span",
        "value",
        element("bdi", "", titleOf(event)),
        element("bdi", "quiet", details.filter(Boolean).join(" · ")),
      ),
    );
  }
}

/**
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function place(parent, children) {
  const wanted = new Set(children);
  for (const old of [...parent.children]) if (!wanted.has(/** @type {HTMLElement} */ (old))) old.remove();
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}
