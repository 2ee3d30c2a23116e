import { ask, key } from "./api.js";
import { Chain } from "./chain.js";
import { button, part } from "./dom.js";
import { Inspector } from "./inspector.js";

/** @import { Overview, State } from "./api.js" */

const POLL_MS = 200;

const page = /** @type {HTMLIFrameElement} */ (part("page"));
const [scrubber, filter, all, usable] = ["scrubber", "filter", "all", "usable"].map(
  (id) => /** @type {HTMLInputElement} */ (part(id)),
);
const [player, speed] = ["player", "speed"].map((id) => /** @type {HTMLSelectElement} */ (part(id)));
const chain = new Chain(part("chain"), (event) => control("event", event.id));
const inspector = new Inspector(
  part("tables"),
  part("events"),
  async (row) => {
    await control("pause");
    if (state) void chain.explainRow(row, state.place);
  },
  (event) => chain.explainEvent(event),
);

/** @type {Overview | undefined} */
let overview;
/** @type {State | undefined} */
let state;
/** Requests go one at a time, so that no answer overtakes a later one. */
let queue = Promise.resolve();
let isSeeking = false;

/** @param {() => Promise<void>} request */
function enqueue(request) {
  queue = queue.then(request).then(
    () => setNotice("trouble", ""),
    (error) => setNotice("trouble", error.message),
  );
  return queue;
}

/**
 * @param {string} id
 * @param {string} text
 */
function setNotice(id, text) {
  part(id).hidden = !text;
  if (part(id).textContent !== text) part(id).textContent = text;
}

/**
 * @param {Record<string, string>} action
 * @param {string} [method]
 */
async function refresh(action, method) {
  const next = /** @type {State} */ (
    await ask("state", { ...action, filter: filter.value, all: `${all.checked}` }, method)
  );
  // A client is one player's, so the page starts again for another.
  if (overview && next.player !== state?.player) page.src = overview.page;
  state = next;
  part("play").textContent = state.playing ? "Pause" : "Play";
  part("clock").textContent = state.clock;
  if (!isSeeking) scrubber.valueAsNumber = state.micros / 1000;
  if (document.activeElement !== speed) speed.value = `${state.percent}`;
  if (document.activeElement !== player) player.value = state.player;
  inspector.show(state);
}

/**
 * @param {string} action
 * @param {string} [value]
 */
function control(action, value = "") {
  return enqueue(() => refresh({ action, value }, "POST"));
}

/** @param {Overview} next */
function showOverview(next) {
  overview = next;
  const { game, room, marks, lengthMicros } = next;
  part("title").textContent = `${game}: ${room}`;
  part("length").textContent = next.length;
  scrubber.max = `${lengthMicros / 1000}`;
  player.replaceChildren(...next.players.map((name) => new Option(name, name)));
  const cutShort = next.complete
    ? ""
    : `The file ends at ${next.length}: it was still being written, or was cut short.`;
  setNotice("warning", `${next.warning} ${cutShort}`.trim());
  part("marks").replaceChildren(
    ...marks.map(({ micros, label, isFailure }) => {
      const mark = button(isFailure ? "mark odd" : "mark", () => control("seek", `${micros + 1}`));
      Object.assign(mark, { title: label, ariaLabel: label, tabIndex: -1 });
      mark.style.left = `${(100 * micros) / lengthMicros}%`;
      return mark;
    }),
  );
}

// While the thumb is dragged, only its latest position is worth asking for.
scrubber.addEventListener("input", () => {
  if (isSeeking) return;
  isSeeking = true;
  void enqueue(async () => {
    try {
      for (let sent = -1; sent !== scrubber.valueAsNumber; ) {
        sent = scrubber.valueAsNumber;
        await refresh({ action: "seek", value: `${Math.round(sent * 1000)}` }, "POST");
      }
    } finally {
      isSeeking = false;
    }
  });
});
part("play").addEventListener("click", () => control(state?.playing ? "pause" : "play"));
for (const id of ["back", "forward"]) part(id).addEventListener("click", () => control(id));
speed.addEventListener("change", () => control("speed", speed.value));
player.addEventListener("change", () => control("player", player.value));
// A page that takes keys and clicks would show its own guess of what they do.
usable.addEventListener("change", () => page.toggleAttribute("inert", !usable.checked));
addEventListener("hashchange", () => location.reload());

// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is not in every browser.
document.cookie = `mirrorwarp-recording-${location.port}=${encodeURIComponent(key)}; SameSite=Strict; Path=/`;
for (;;) {
  await enqueue(async () => {
    if (!overview?.surveyed) {
      const next = /** @type {Overview} */ (await ask("overview"));
      if (!overview || next.surveyed) showOverview(next);
    }
    await refresh({});
  });
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
