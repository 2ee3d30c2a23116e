import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Home, run, seated, step } from "./mesh.js";

/** @import { PredictedWorld, Room } from "../../main/js/mirrorwarp.js" */

const TICK_MS = 20;

/** @type {Home} */
let home;
/** @type {Room} */
let room;

beforeEach(() => void vi.useFakeTimers({ now: 1_000_000 }));
afterEach(() => void vi.useRealTimers());

const toNextTick = () => run((TICK_MS - ((home.gameMicros / 1000) % TICK_MS)) % TICK_MS);
const homeTick = () => Math.floor(home.gameMicros / 1000 / TICK_MS);

/** @param {{ oneWayMs?: number, delayMs?: number, stepsPerSecond?: number }} options */
async function start({ oneWayMs = 10, delayMs = 0, stepsPerSecond = 1000 / TICK_MS } = {}) {
  home = new Home("milan", oneWayMs);
  home.stepsPerSecond = stepsPerSecond;
  home.snapshot = [step.reset, step.put(0, "ada", 0), step.put(1, "bo", 0), step.synced];
  room = await seated([home]);
  await toNextTick();
  if (stepsPerSecond > 0) await home.update(step.tick(homeTick(), delayMs));
  await toNextTick();
}

/** @param {PredictedWorld} world */
function walk(world) {
  const positions = world.table("position");
  for (const [player, { x }] of positions)
    positions.set(player, { x: x + (world.table("sticks").get(player)?.x ?? 0) });
}

test("an input is addressed to the first tick that it can make, and only a change is sent", async () => {
  await start({ oneWayMs: 30, delayMs: 40 });
  const now = homeTick();
  room.setInput({ x: 1 });
  await run(100);
  room.setInput({ x: 1 });
  await run(100);

  expect(home.inputs).toEqual([{ tick: now + 4, x: 1 }]);
  expect([room.inputDelayMs, room.tick]).toEqual([40, homeTick()]);
});

test("a tap within one tick gets a tick of its own, and a moving stick only its last place", async () => {
  await start();
  for (const x of [0, 1, 0, 0.1, 0.2, 0.3]) room.setInput({ x });
  await run(200);

  expect(home.inputs.map(({ tick, x }) => [tick - home.inputs[0].tick, x])).toEqual([
    [0, 0],
    [1, 1],
    [2, 0],
    [3, 0.3],
  ]);
});

test("a stick that only jitters around its middle holds up no tap", async () => {
  await start();
  for (let i = 0; i < 100; i++) room.setInput({ x: i % 2 ? i : -i });
  await run(200);

  expect(home.inputs.length).toBe(4);
  expect(home.inputs.at(-1)?.x).toBe(99);
});

test("a new home is told what is pressed", async () => {
  await start();
  room.setInput({ x: 1 });
  await run(100);
  home.snapshot = [...home.snapshot, step.tick(homeTick())];
  home.dismiss(1);
  await run(1000);

  expect(home.inputs.map(({ x }) => x)).toEqual([1, 1]);
});

test("an input that cannot be sent throws", async () => {
  await start();
  expect(() => room.setInput({ x: Number.NaN })).toThrow("NaN");
  expect(() => room.setInput({})).toThrow(TypeError);

  await start({ stepsPerSecond: 0 });
  expect(() => room.setInput({ x: 1 })).toThrow("no step");
});

test("samples that were rolled back are not shown", async () => {
  await start({ stepsPerSecond: 0 });
  const view = room.interpolate("position", { delayMs: 200 });
  /** @type {unknown[]} */
  const corrections = [];
  room.onCorrection("position", (correction) => corrections.push(correction));
  for (const x of [100, 200, 300]) {
    await home.update(step.set(1, x));
    await toNextTick();
  }
  await home.update(step.revised(1, 3 * TICK_MS, -1), step.revised(1, TICK_MS, -3), step.set(1, -4));

  const shown = [];
  for (let frame = 0; frame < 30; frame++) {
    await run(10);
    shown.push(view.get("bo").x);
  }
  expect(corrections).toEqual([{ key: "bo", before: { x: 300 }, after: { x: -3 } }]);
  expect(shown).toEqual(shown.toSorted((a, b) => b - a));
  expect(shown.at(-1)).toBe(-4);
});

test("a correction of what is being shown is blended in", async () => {
  await start();
  const view = room.interpolate("position");
  const shown = [0];
  for (let tick = 1; tick <= 30; tick++) {
    // At the tenth tick it turns out that bo has been walking since the fifth.
    const revisions = tick === 10 ? [step.revised(1, 5 * TICK_MS, 1), step.revised(1, TICK_MS, 5)] : [];
    await home.update(...revisions, step.set(1, tick < 10 ? 0 : tick - 4), step.tick(homeTick()));
    await toNextTick();
    shown.push(view.get("bo").x);
  }

  const moves = shown.slice(1).map((x, i) => x - shown[i]);
  expect(Math.min(...moves)).toBeGreaterThanOrEqual(0);
  expect(Math.max(...moves)).toBeLessThan(1.7);
  expect(moves.at(-1)).toBeCloseTo(1);
});

test("prediction shows an input at once, and is corrected only where the home disagrees", async () => {
  await start({ oneWayMs: 100 });
  room.predictSteps(walk);
  const view = room.interpolate("position");
  /** @type {unknown[]} */
  const corrected = [];
  room.onCorrection("position", ({ key }) => corrected.push(key));

  room.setInput({ x: 1 });
  await run(3 * TICK_MS);
  expect(view.get("ada").x).toBeCloseTo(3.1);
  expect(room.table("position").get("ada").x).toBe(0);

  await run(4 * TICK_MS);
  await home.update(step.set(0, homeTick() - home.inputs[0].tick + 1), step.set(1, 50), step.tick(homeTick()));
  expect(corrected).toEqual(["bo"]);
  expect(view.get("bo").x).toBeLessThan(5);
  await run(200);
  expect(view.get("bo").x).toBe(50);
});

test("a step that throws is reported once, and changes nothing", async () => {
  await start({ oneWayMs: 100 });
  const reportError = vi.fn();
  vi.stubGlobal("reportError", reportError);
  room.predictSteps((world) => {
    world.table("position").set("bo", { x: 9 });
    world.table("hidden");
  });

  expect(room.interpolate("position").get("bo")).toEqual({ x: 0 });
  expect(reportError).toHaveBeenCalledOnce();
  vi.unstubAllGlobals();
});
