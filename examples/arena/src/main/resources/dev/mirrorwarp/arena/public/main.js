import { join } from "/mirrorwarp/mirrorwarp.js";
import { element } from "./arena/dom.js";
import { play } from "./arena/game.js";

const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
const board = /** @type {HTMLElement} */ (document.getElementById("board"));

try {
  /** @type {import("./arena/types.js").ArenaRoom} */
  const room = await join("/play", { room: new URLSearchParams(location.search).get("room") ?? "" });
  play(room, stage, board, () => Math.floor(Math.random() * 6));
} catch (error) {
  stage.append(element("p", "banner", `Cannot join. ${error}`));
}
