import { expect, test } from "vitest";
import { Type } from "../../main/js/codec.js";

/** @import { Shape } from "../../main/js/shape.js" */

/**
 * @param {[string, Shape][]} fields
 * @returns {Shape}
 */
const record = (...fields) => ({ kind: "record", fields: fields.map(([name, shape]) => ({ name, shape })) });

/**
 * @param {Shape} shape
 * @param {unknown} value
 */
function roundTrip(shape, value) {
  const type = new Type("T", shape);
  return type.decode(type.encode(value));
}

test("a field named __proto__ stays data", () => {
  const shape = record(["__proto__", record(["admin", { kind: "boolean" }])]);
  const value = roundTrip(
    { kind: "union", cases: [{ name: "__proto__", shape }] },
    JSON.parse('{"case": "__proto__", "__proto__": {"admin": true}}'),
  );

  expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
  expect(value.admin).toBeUndefined();
  expect(Object.entries(value)).toEqual([
    ["case", "__proto__"],
    ["__proto__", { admin: true }],
  ]);
});

test("an optional field may be left out, whatever its name", () => {
  const shape = record(["constructor", { kind: "optional", element: { kind: "text" } }]);

  expect(Object.entries(roundTrip(shape, {}))).toEqual([["constructor", null]]);
});

test("sets and maps are sent in the mirrors' order", () => {
  expect(roundTrip({ kind: "set", element: { kind: "long" } }, new Set([10, 2n ** 60n, -1, 9n]))).toEqual([
    -1,
    9,
    10,
    2n ** 60n,
  ]);
  expect(roundTrip({ kind: "set", element: { kind: "id" } }, ["10-0", "z-1", "z-3w5e11264sgsf"])).toEqual([
    "z-3w5e11264sgsf",
    "z-1",
    "10-0",
  ]);
  const map = roundTrip(
    { kind: "map", key: record(["x", { kind: "int" }]), value: { kind: "text" } },
    new Map([
      [{ x: 2 }, "b"],
      [{ x: -3 }, "a"],
    ]),
  );
  expect([...map.values()]).toEqual(["a", "b"]);
});

test.each(
  /** @type {[Shape, unknown, string][]} */ ([
    [record(["to", record(["x", { kind: "double" }])]), { to: { x: "1" } }, 'T.to.x must be a number, not "1"'],
    [record(["x", { kind: "int" }]), {}, "T.x must be a whole number of 32 bits, not undefined"],
    [{ kind: "int" }, 1.5, "whole number"],
    [{ kind: "int" }, 2 ** 31, "32 bits"],
    [{ kind: "long" }, 2 ** 53, "bigint"],
    [{ kind: "long" }, 2n ** 63n, "64 bits"],
    [{ kind: "text" }, "\ud83d", "well-formed text"],
    [{ kind: "id" }, "no id", "an id"],
    [{ kind: "enum", constants: ["A", "B"] }, "C", "one of A, B"],
    [{ kind: "list", element: { kind: "text" } }, "abc", "an array"],
    [{ kind: "set", element: { kind: "float" } }, [0.1, 0.1 + 1e-12], "twice"],
    [{ kind: "set", element: record(["x", { kind: "int" }]) }, [{ x: 1 }, null], "T[1] must be an object"],
  ]),
)("a value that its type cannot hold is refused (%#)", (shape, value, message) => {
  expect(() => roundTrip(shape, value)).toThrow(message);
});
