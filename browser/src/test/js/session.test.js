import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { resolve } from "../../main/js/dialer.js";
import { dial, Home, run, seated, step } from "./mesh.js";

const [UNAVAILABLE, UNAUTHORIZED, ROOM_FULL, REPLACED] = [0, 4, 7, 10];

/** @type {Home[]} */
let homes;
/** @type {Home} */
let milan;
/** @type {Home} */
let frankfurt;

beforeEach(() => {
  vi.useFakeTimers({ now: 1_000_000 });
  [frankfurt, milan] = [new Home("frankfurt", 20), new Home("milan", 5)];
  homes = [new Home("california", 80), frankfurt, milan];
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

function storage() {
  const items = new Map();
  return {
    /** @param {string} key */
    getItem: (key) => items.get(key) ?? null,
    setItem: items.set.bind(items),
    removeItem: items.delete.bind(items),
  };
}

test.each([
  ["https://example.com", "wss://example.com/play"],
  ["http://127.0.0.1:8080/", "ws://127.0.0.1:8080/play"],
  ["wss://example.com/game/play?a=1#b", "wss://example.com/game/play?a=1"],
])("%s is reached at %s", (address, url) => {
  expect(resolve(address)).toBe(url);
});

test("the nearest mirror alone is joined", async () => {
  expect((await seated(homes)).mirror).toBe("milan");
  expect(homes.map((home) => home.joins.length)).toEqual([0, 0, 1]);
});

test("a mirror that is unavailable gives way to the next nearest", async () => {
  milan.refuses = () => UNAVAILABLE;

  expect((await seated(homes)).mirror).toBe("frankfurt");
});

test("a join that is refused for good, or finds no mirror, rejects with the reason", async () => {
  milan.refuses = () => ROOM_FULL;
  frankfurt.state = "down";
  const outcomes = Promise.allSettled([dial([milan]), dial([frankfurt])]);
  await run(10_000);

  expect(await outcomes).toMatchObject([{ reason: { reason: "ROOM_FULL" } }, { reason: { reason: "UNAVAILABLE" } }]);
  expect(vi.getTimerCount()).toBe(0);
});

test("an effect that comes with the snapshot reaches whoever awaited the join", async () => {
  milan.snapshot.push(step.said("final", 1, "welcome"));
  const listener = vi.fn();
  void dial(homes).then((room) => room.onEffect("Said", listener));
  await run(1000);

  expect(listener).toHaveBeenCalledOnce();
});

test("within 2 s of its home's silent death, a player has resent all in order to a mirror that the home named", async () => {
  milan.mirrors = ["not a URL", "http://california.test/", frankfurt.address];
  const room = await seated(homes, { named: [milan] });
  room.send("Move", { x: 1 });
  room.send("Move", { x: 2 });
  await milan.update(step.applied(2), step.final(1, 777));
  const statuses = vi.fn();
  room.on("status", statuses);
  room.on("status", (status) => status === "reconnecting" && room.send("Move", { x: 4 }));

  milan.state = "silent";
  room.send("Move", { x: 3 });
  await run(2000);

  expect(statuses.mock.calls).toEqual([["reconnecting"], ["connected"]]);
  expect(frankfurt.joins).toEqual([
    { token: "guest-1", room: "hall", attempt: 2, resume: { finalMicros: 777, lastSent: 3 } },
  ]);
  expect(frankfurt.moves).toEqual([2, 3, 4].map((n) => ({ number: n, x: n })));
});

test("attempts back off while no mirror is up, and go on until one is", async () => {
  const room = await seated([milan]);
  milan.state = "down";
  await run(60_000);
  expect(milan.calls).toBeGreaterThan(8);
  expect(milan.calls).toBeLessThan(25);

  milan.state = "up";
  await run(7000);
  expect(room.status).toBe("connected");
});

test("commands and effects that the mesh has forgotten end as unknown", async () => {
  const room = await seated([milan]);
  const news = vi.fn();
  room.on("missedEffects", () => news("missed"));
  room.onEffect("Said", ({ stage }) => news(stage));
  const receipt = room.send("Move", { x: 1 });
  await milan.update(step.said("tentative", 1, "a"));

  Object.assign(milan.welcome, { unknownThrough: 1, missedEffects: true });
  milan.snapshot.push(step.final(1, 5));
  milan.dismiss(UNAVAILABLE);
  await run(1000);

  expect(await receipt.settled).toEqual({ state: "unknown" });
  expect(milan.moves).toHaveLength(1);
  expect(news.mock.calls.flat()).toEqual(["tentative", "missed", "unknown"]);
});

test("a replaced player does not fight for the seat", async () => {
  const room = await seated(homes);
  milan.dismiss(REPLACED);
  await run(5000);

  expect((await room.closed).reason).toBe("REPLACED");
  expect(homes.flatMap((home) => home.joins)).toHaveLength(1);
});

test("no command is resent to a game whose step has changed", async () => {
  const room = await seated(homes);
  room.send("Move", { x: 1 });
  frankfurt.stepsPerSecond = 20;
  milan.dismiss(UNAVAILABLE);
  await run(1000);

  expect((await room.closed).reason).toBe("WRONG_VERSION");
  expect(frankfurt.moves).toEqual([]);
});

test("a tab that was frozen for 90 s does not take its own absence for silence", async () => {
  const room = await seated(homes);
  await run(3000);
  // The client's tick comes before the heartbeat that was waiting.
  const now = performance.now.bind(performance);
  vi.spyOn(performance, "now").mockImplementation(() => now() + 90_000);
  vi.setSystemTime(Date.now() + 90_000);
  milan.state = "silent";
  await run(100);
  milan.state = "up";
  await milan.update();
  await run(3000);

  expect([room.status, milan.joins.length]).toEqual(["connected", 1]);
  expect(room.clock.nowMs()).toBeCloseTo(milan.gameMicros / 1000, 0);
});

test("the clock catches up after a sleep that the local clock did not count", async () => {
  const room = await seated(homes);
  room.clock.nowMs();
  vi.setSystemTime(Date.now() + 90_000);
  await run(1200);

  expect(room.clock.nowMs()).toBeCloseTo(milan.gameMicros / 1000, 0);
});

test("a guest's credential survives a reload, and is offered to no other mesh", async () => {
  const tab = storage();
  (await seated([milan], { storage: tab })).close();
  await seated([milan], { storage: tab });
  await seated([frankfurt], { storage: tab });

  expect([...milan.joins, ...frankfurt.joins].map((join) => join.token)).toEqual(["", "guest-1", ""]);
});

test("a stored credential that the mesh no longer knows gives way to a new one", async () => {
  const tab = storage();
  (await seated([milan], { storage: tab })).close();
  milan.refuses = (token) => (token ? UNAUTHORIZED : undefined);

  expect((await seated([milan], { storage: tab })).status).toBe("connected");
});

test("a guest outlasts a visit to another world at the same address", async () => {
  const tab = storage();
  milan.refuses = (token) => (token === "" || token.split(" ").includes(milan.guest) ? undefined : UNAUTHORIZED);
  const tokens = [];
  for (const guest of ["guest-1", "guest-2", "guest-1"]) {
    milan.guest = guest;
    const room = await seated([milan], { storage: tab });
    tokens.push(room.token);
    room.close();
  }

  expect(milan.joins.map((join) => join.token)).toEqual(["", "guest-1", "", "guest-2 guest-1"]);
  expect(tokens).toEqual(["guest-1", "guest-2", "guest-1"]);
});

test("a room that refuses all guests does not cost one their stored credential", async () => {
  const tab = storage();
  (await seated([milan], { storage: tab })).close();
  milan.refuses = () => UNAUTHORIZED;
  const refused = dial([milan], { storage: tab }).catch((why) => why.reason);
  await run(1000);
  milan.refuses = () => undefined;
  await seated([milan], { storage: tab });

  expect([await refused, milan.joins.at(-1)?.token]).toEqual(["UNAUTHORIZED", "guest-1"]);
});

test("a further room is joined as the same guest, though nothing is stored", async () => {
  const first = await seated([milan], { storage: null });
  first.close();
  const joining = first.join("hall");
  await run(1000);

  expect([(await joining).status, first.status]).toEqual(["connected", "closed"]);
  expect(milan.joins.map((join) => join.token)).toEqual(["", "guest-1"]);
});

test("a function is asked for a fresh token at each connection", async () => {
  let count = 0;
  await seated([milan], { token: async () => `jwt-${++count}` });
  milan.dismiss(UNAVAILABLE);
  await run(1000);

  expect(milan.joins.map((join) => join.token)).toEqual(["jwt-1", "jwt-2"]);
});

test("a function that never gives its token is asked again", async () => {
  const token = vi.fn(async () => "jwt");
  const room = await seated([milan], { token });
  token.mockReturnValueOnce(new Promise(() => {}));
  milan.dismiss(UNAVAILABLE);
  await run(12_000);
  expect([room.status, token.mock.calls.length]).toEqual(["connected", 3]);
});

test("an address that the browser refuses to call leaves the others usable", async () => {
  const room = await seated([milan], { named: [new Home("blocked", 1), milan] });
  expect(room.mirror).toBe("milan");
});

test("a player who asked for any room and loses its last seat gets another room", async () => {
  const [any, named] = [await seated([milan]), await seated([frankfurt], { room: "hall" })];
  const receipt = any.send("Move", { x: 1 });
  await run(100);
  milan.dismiss(ROOM_FULL);
  frankfurt.dismiss(ROOM_FULL);
  await run(1000);

  expect([any.status, named.status]).toEqual(["connected", "closed"]);
  expect(milan.joins[1]).toMatchObject({ room: "", resume: null });
  expect([receipt.state, milan.moves.length]).toEqual(["unknown", 1]);
});

test("a creator insists on creating until its room is final", async () => {
  const [JOIN_OR_CREATE, CREATE] = [0, 2];
  await seated([milan], { room: "hall", mode: "CREATE" });
  milan.dismiss(UNAVAILABLE);
  await run(1000);
  await milan.update(step.final(0, 200_000));
  milan.dismiss(UNAVAILABLE);
  await run(2000);

  expect(milan.modes).toEqual([CREATE, CREATE, JOIN_OR_CREATE]);
});
