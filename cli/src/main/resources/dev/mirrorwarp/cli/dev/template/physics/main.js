import { guestStorage, join } from "/mirrorwarp/mirrorwarp.js";

/** @import { Room } from "/mirrorwarp/mirrorwarp.js" */
/** @import { Game, Stick } from "./game.d.ts" */

// As in Rules.java. The page only draws: it has no physics.
const TABLE_RADIUS = 180;
const PUCK_RADIUS = 16;

const status = /** @type {HTMLElement} */ (document.querySelector("p"));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const centre = canvas.width / 2;

/** @type {Promise<Room<Game>>} */
const joining = join("/play", { storage: await guestStorage("@id@") });
joining.catch((error) => status.replaceChildren(`Cannot join (${error.message}). Reload to try again.`));
const room = await joining;

// The room reconnects by itself until it has closed.
let trouble = "Reconnecting…";
void room.closed.then((why) => {
  trouble = `Disconnected (${why.message}). Reload to play on.`;
});

// A puck that fell is put back at once, and must not slide there.
const pucks = room.interpolate("pucks", { jumps: (from, to) => Math.hypot(to.x - from.x, to.y - from.y) > 80 });

/** @type {Set<string>} */
const keys = new Set();
/** @type {{ x: number, y: number } | undefined} */
let pointer;
let news = "Steer with the arrows, or hold a finger down.";

addEventListener("keydown", (event) => {
  if (event.code.startsWith("Arrow")) event.preventDefault();
  keys.add(event.code);
  steer();
});
addEventListener("keyup", (event) => {
  keys.delete(event.code);
  steer();
});
// An input holds until the next, and a page without the focus hears of no release.
addEventListener("blur", () => {
  keys.clear();
  pointer = undefined;
  steer();
});
for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
  canvas.addEventListener(type, (event) => {
    if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    const scale = canvas.width / canvas.clientWidth;
    pointer = event.buttons ? { x: event.offsetX * scale - centre, y: event.offsetY * scale - centre } : undefined;
    steer();
  });
}

room.onEffect("Fell", ({ value, stage }) => {
  news = `${value.player === room.player ? "You" : "A rival"} fell (${stage}).`;
});

draw();

function steer() {
  room.setInput(stick());
}

/** @returns {Stick} */
function stick() {
  const own = pucks.get(room.player);
  if (pointer && own) {
    const [dx, dy] = [pointer.x - own.x, pointer.y - own.y];
    const reach = Math.max(2 * PUCK_RADIUS, Math.hypot(dx, dy));
    // Coarse values change less often, and only a change makes other mirrors run steps again.
    return { x: Math.round((8 * dx) / reach) / 8, y: Math.round((8 * dy) / reach) / 8 };
  }
  const held = (/** @type {string[]} */ ...codes) => Number(codes.some((code) => keys.has(code)));
  return {
    x: held("ArrowRight", "KeyD") - held("ArrowLeft", "KeyA"),
    y: held("ArrowDown", "KeyS") - held("ArrowUp", "KeyW"),
  };
}

function draw() {
  // The puck moves under a finger that is still.
  if (pointer) steer();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  circle({ x: 0, y: 0 }, TABLE_RADIUS, "#2f3b63");
  for (const [player, puck] of pucks) circle(puck, PUCK_RADIUS, player === room.player ? "#5eeaa5" : "#8fa6ff");
  const score = room.table("scores").get(room.player) ?? 0;
  const text = room.status === "connected" ? `Score ${score} on ${room.mirror}. ${news}` : trouble;
  if (status.textContent !== text) status.textContent = text;
  requestAnimationFrame(draw);
}

/**
 * @param {{ x: number, y: number }} place
 * @param {number} radius
 * @param {string} colour
 */
function circle(place, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(centre + place.x, centre + place.y, radius, 0, 2 * Math.PI);
  pen.fill();
}
