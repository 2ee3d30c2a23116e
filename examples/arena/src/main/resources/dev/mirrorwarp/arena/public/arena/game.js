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
 * @param {(name: string) => void} [setName] if the player has to be asked for one
 */
export function play(room, stage, board, setName) {
  const scene = new Scene(room);
  const canvas = canvasIn(stage, room);
  const ending = new AbortController();
  const painter = new Painter(canvas, scene);
  const pilot = new Pilot(scene, canvas, ending.signal);
  stage.append(pilot.thumbs.element);
  const hud = new Hud(scene, stage, setName);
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
export async function watch(room, stage, follow) {
  // A room's first spectator can be let in a moment before it has any rows to show.
  if (!room.table("field").has({})) await new Promise((resolve) => room.onChange("field", resolve));
  const painter = new Painter(canvasIn(stage, room), new Scene(room));
  let frames = 0;
  // Every other frame is enough here, and leaves the rest to the game.
  animate(room, () => frames++ % 2 === 0 && painter.paint(follow()));
}

/**
 * @param {HTMLElement} stage
 * @param {ArenaRoom} room
 */
function canvasIn(stage, room) {
  stage.dataset.room = room.name;
  const canvas = element("canvas", "");
  canvas.ariaLabel = "The arena";
  stage.replaceChildren(element("div", "field", canvas));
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
