import { showBoard } from "./board.js";
import { element } from "./dom.js";
import { Hud } from "./hud.js";
import { Painter } from "./painter.js";
import { Pilot } from "./pilot.js";
import { Scene } from "./scene.js";

/** @import { ArenaRoom } from "./types.js" */

/**
 * Plays in a room until it closes.
 * @param {ArenaRoom} room
 * @param {HTMLElement} stage takes the field
 * @param {HTMLElement} board takes the scores and the news
 * @param {() => number} colour
 */
export function play(room, stage, board, colour) {
  const scene = new Scene(room);
  const canvas = canvasIn(stage);
  const ending = new AbortController();
  const painter = new Painter(canvas, scene);
  const pilot = new Pilot(scene, canvas, ending.signal);
  const hud = new Hud(scene, stage, colour);
  showBoard(scene, board);
  void room.closed.then(() => ending.abort());
  animate(room, () => {
    painter.paint(room.player, pilot.step());
    hud.update();
  });
}

/**
 * Shows a room until it closes, without taking part.
 * @param {ArenaRoom} room
 * @param {HTMLElement} stage
 * @param {() => string} follow names the player to pick out
 */
export function watch(room, stage, follow) {
  const painter = new Painter(canvasIn(stage), new Scene(room));
  let frames = 0;
  // Every other frame is enough here, and leaves the rest to the game.
  animate(room, () => frames++ % 2 === 0 && painter.paint(follow()));
}

/** @param {HTMLElement} stage */
function canvasIn(stage) {
  const canvas = element("canvas", "");
  canvas.ariaLabel = "The arena";
  stage.replaceChildren(canvas);
  return canvas;
}

/**
 * @param {ArenaRoom} room
 * @param {() => void} draw
 */
function animate(room, draw) {
  requestAnimationFrame(() => {
    draw();
    if (room.status !== "closed") animate(room, draw);
  });
}
