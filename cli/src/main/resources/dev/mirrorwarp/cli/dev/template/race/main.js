import { guestStorage, join } from "/mirrorwarp/mirrorwarp.js";

/** @import { Room } from "/mirrorwarp/mirrorwarp.js" */
/** @import { Game, Point } from "./game.d.ts" */

// A little inside the limits of Rules.java.
const SPEED_PER_SECOND = 220;
const REACH = 22;
const STEP_MS = 33;

const status = /** @type {HTMLElement} */ (document.querySelector("p"));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {Promise<Room<Game>>} */
const joining = join("/play", { room: "lobby", storage: await guestStorage("@id@") });
joining.catch((error) => status.replaceChildren(`Cannot join (${error.message}). Reload to try again.`));
const room = await joining;

// The room reconnects by itself until it has closed.
let trouble = "Reconnecting…";
void room.closed.then((why) => {
  trouble = `Disconnected (${why.message}). Reload to play on.`;
});

// The player moves at once, and the others smoothly.
room.predict("Move", "positions", (move) => move.to);
const positions = room.interpolate("positions");
const coins = room.table("coins");

/** @type {Point | undefined} */
let goal;
let grabbing = false;
let news = "Click to walk to the coin.";

canvas.addEventListener("pointerdown", (event) => {
  const scale = canvas.width / canvas.clientWidth;
  goal = { x: event.offsetX * scale, y: event.offsetY * scale };
});

room.onEffect("Scored", ({ value, stage }) => {
  news = `${value.player === room.player ? "You" : "A rival"} got the coin (${stage}).`;
});

setInterval(step, STEP_MS);
draw();

function step() {
  const own = room.table("positions").get(room.player);
  if (!own || room.status !== "connected") return;
  if (goal && distance(own, goal) > 1) {
    const share = Math.min(1, (SPEED_PER_SECOND * STEP_MS) / 1000 / distance(own, goal));
    room.send("Move", { to: { x: own.x + share * (goal.x - own.x), y: own.y + share * (goal.y - own.y) } });
  }
  for (const [coin, place] of coins) {
    if (!grabbing && distance(own, place) < REACH) {
      grabbing = true;
      void room.send("Grab", { coin }).answered.then(() => {
        grabbing = false;
      });
    }
  }
}

function draw() {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (const place of coins.values()) circle(place, 8, "#ffd666");
  for (const [player, place] of positions) if (player !== room.player) circle(place, 14, "#8fa6ff");
  const own = positions.get(room.player);
  if (own) circle(own, 14, "#5eeaa5");
  const score = room.table("scores").get(room.player) ?? 0;
  const text = room.status === "connected" ? `Score ${score} on ${room.mirror}. ${news}` : trouble;
  if (status.textContent !== text) status.textContent = text;
  requestAnimationFrame(draw);
}

/**
 * @param {Point} centre
 * @param {number} radius
 * @param {string} colour
 */
function circle(centre, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
