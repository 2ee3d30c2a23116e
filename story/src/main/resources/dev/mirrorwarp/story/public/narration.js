import { find, make, reconcile } from "./dom.js";

/** @import { Line, Room } from "./types.js" */

const NEAR_END_PX = 60;
const log = find("#narration");
let following = true;

log.addEventListener("scroll", () => {
  following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX;
});
new ResizeObserver(() => following && follow()).observe(log);

/** Scrolls to the newest line, and stays with it until the reader scrolls back. */
export function follow() {
  following = true;
  log.scrollTop = log.scrollHeight;
}

/** @param {Room} room */
export function showNarration(room) {
  const lines = [...room.table("lines").values()].sort((a, b) => a.micros - b.micros || a.order - b.order);
  reconcile(log, lines, paragraph);
  if (following) follow();
}

/** @param {Line} line */
function paragraph({ tone, heading, text }) {
  const className = tone.toLowerCase();
  // Players may chat in any language, whatever the story's is.
  if (tone === "SPEECH")
    return make("p", { className }, make("b", {}, make("bdi", {}, heading), ":"), " ", make("bdi", {}, text));
  return make("p", { className }, ...(heading ? [make("b", {}, heading), " "] : []), text);
}
