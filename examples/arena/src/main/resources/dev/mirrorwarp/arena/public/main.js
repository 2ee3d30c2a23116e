import { Visit } from "./arena/visit.js";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const colour = Math.floor(Math.random() * 6);

await Visit.begin(() => "/play", {
  stage: part("stage"),
  board: part("board"),
  lobby: part("lobby"),
  openRoom: "",
  colour: () => colour,
});
