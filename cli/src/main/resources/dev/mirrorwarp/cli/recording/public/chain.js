import { ask } from "./api.js";
import { button, element, nameOf, titleOf } from "./dom.js";

/** @import { Cell, Entry } from "./api.js" */

/** The answer to "why?": an event, then the event behind one of the rows that it read, and so on back. */
export class Chain {
  #list;
  #onGo;

  /**
   * @param {HTMLElement} list
   * @param {(event: Entry) => void} onGo
   */
  constructor(list, onGo) {
    this.#list = list;
    this.#onGo = onGo;
  }

  /**
   * @param {Cell} row
   * @param {string} before a place in the recording, or an event
   * @param {number} [depth] how many of the cards so far to keep
   */
  explainRow(row, before, depth = 0) {
    return this.#add(depth, nameOf(row), ask("why", { row: row.id, before }), row);
  }

  /** @param {Entry} event */
  explainEvent(event) {
    return this.#add(0, "The event", ask("event", { id: event.id }));
  }

  /**
   * @param {number} depth
   * @param {string} subject
   * @param {Promise<{ event: Entry | null }>} answer
   * @param {Cell} [row]
   */
  async #add(depth, subject, answer, row) {
    while (this.#list.children.length > depth) this.#list.lastElementChild?.remove();
    const heading = element("h3", "", element("bdi", "", subject));
    const card = element("li", "card", heading, element("p", "quiet", "Looking…"));
    this.#list.append(card);
    try {
      const { event } = await answer;
      const unchanged = element("p", "", "No event has changed it since the recording began.");
      card.replaceChildren(heading, ...(event ? this.#describe(event, row, depth) : [unchanged]));
    } catch (error) {
      card.replaceChildren(heading, element("p", "notice", /** @type {Error} */ (error).message));
    }
    card.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Entry} event
   * @param {Cell | undefined} row
   * @param {number} depth
   */
  #describe(event, row, depth) {
    const write = event.writes.find((each) => each.id === row?.id);
    /** @param {Cell} each */
    const read = (each) =>
      button(
        "line read",
        () => this.explainRow(each, event.id, depth + 1),
        element("bdi", "key", nameOf(each)),
        element("span", "value", element("bdi", "", each.value), element("span", "quiet", each.note)),
      );
    /** @param {Cell} each */
    const change = (each) =>
      element(
        "div",
        "line",
        element("bdi", "key", nameOf(each)),
        element("span", "value", element("bdi", "", each.value), element("bdi", "quiet", `was ${each.note}`)),
      );
    // The row's own earlier value is the likeliest next question.
    const reads = event.reads.toSorted((a, b) => Number(b.id === row?.id) - Number(a.id === row?.id));
    return [
      write &&
        element("p", "change", "went from ", element("bdi", "", write.note), " to ", element("bdi", "", write.value)),
      element(
        "p",
        "writer",
        `${write ? "in" : "is"} `,
        element("strong", "", element("bdi", "", titleOf(event))),
        " at ",
        button("link", () => this.#onGo(event), event.clock),
      ),
      event.record && element("p", "record", event.record),
      event.outcome && element("p", "odd", event.outcome),
      ...event.effects.map((effect) => element("p", "record", `emits ${effect}`)),
      group("It read", reads.filter((each) => each.isGames).map(read), true),
      group("It changed", event.writes.filter((each) => each.isGames).map(change), !write),
      group("The engine's rows that it read", reads.filter((each) => !each.isGames).map(read), false),
      event.rowsLeftOut > 0 && element("p", "quiet", `${event.rowsLeftOut} more rows are not shown.`),
    ].filter((each) => each instanceof HTMLElement);
  }
}

/**
 * @param {string} title
 * @param {HTMLElement[]} lines
 * @param {boolean} isOpen
 */
function group(title, lines, isOpen) {
  if (lines.length === 0) return undefined;
  const made = element("details", "", element("summary", "", `${title} (${lines.length})`), ...lines);
  made.toggleAttribute("open", isOpen);
  return made;
}
