/** @import { Reader } from "./bytes.js" */

/**
 * A type of the game, as its home describes it.
 * @typedef {{ kind: "boolean" | "int" | "long" | "float" | "double" | "text" | "player" | "id" }
 *   | { kind: "enum", constants: string[] }
 *   | { kind: "record", fields: Part[] }
 *   | { kind: "union", cases: Part[] }
 *   | { kind: "optional" | "list" | "set", element: Shape }
 *   | { kind: "map", key: Shape, value: Shape }} Shape
 */

/** @typedef {{ name: string, shape: Shape }} Part */

const KINDS = /** @type {const} */ ([
  "boolean",
  "int",
  "long",
  "float",
  "double",
  "text",
  "enum",
  "record",
  "union",
  "optional",
  "list",
  "set",
  "map",
  "player",
  "id",
]);

/**
 * @param {Reader} input
 * @returns {Shape}
 */
export function readShape(input) {
  const kind = input.choice(KINDS);
  const parts = () => input.list(() => ({ name: input.text(), shape: readShape(input) }));
  switch (kind) {
    case "enum":
      return { kind, constants: input.list(() => input.text()) };
    case "record":
      return { kind, fields: parts() };
    case "union":
      return { kind, cases: parts() };
    case "optional":
    case "list":
    case "set":
      return { kind, element: readShape(input) };
    case "map":
      return { kind, key: readShape(input), value: readShape(input) };
    default:
      return { kind };
  }
}
