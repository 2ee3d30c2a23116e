import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { meshOf } from "../../main/js/meshes.js";

const vectors = readFileSync(new URL("../../../../client/src/test/resources/mesh-vectors.tsv", import.meta.url), "utf8")
  .trimEnd()
  .split(/\r?\n/)
  .map((line) => line.split("\t"));

test.each(vectors)("room %s among %s is in %s, as in Java", (room, meshes, mesh) => {
  expect(meshOf(room, meshes.split(","))).toBe(mesh);
});

test("there must be a mesh", () => {
  expect(() => meshOf("lobby", [])).toThrow(RangeError);
});
