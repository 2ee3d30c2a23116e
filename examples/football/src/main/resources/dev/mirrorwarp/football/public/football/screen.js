import { Controls } from "./controls.js";
import { part, write } from "./dom.js";
import { Hud } from "./hud.js";
import { Meters } from "./meters.js";
import { Painter } from "./painter.js";
import { Scene } from "./scene.js";

/** @import { FootballRoom, Stick } from "./types.js" */

/** A mirror refuses all input once nothing has become final for five seconds. */
const STALLED_MS = 6000;

const MARKUP = `
  <div class="stage">
    <canvas role="img" aria-label="The pitch"></canvas>
    <p class="score"><b class="BLUE" title="Blue">0</b><span class="clock">–:––</span><b class="ORANGE" title="Orange">0</b></p>
    <p class="banner" role="status"></p>
    <p class="trouble" role="status"></p>
    <div class="thumb-pad" aria-hidden="true"><i></i></div>
    <div class="dash" aria-hidden="true">Dash</div>
  </div>
  <dl class="meters">
    <div title="From a change of your input to the update that shows it: the median of the last few">
      <dt>Input to own row</dt><dd class="answer">–</dd></div>
    <div title="To your server and back"><dt>Round trip</dt><dd class="round-trip">–</dd></div>
    <div title="How long your server holds an input back, so that it reaches the other mirrors less late">
      <dt>Input delay</dt><dd class="input-delay">–</dd></div>
    <div title="How often a late input moved the ball by over 10 cm, and by how much at most">
      <dt>Ball corrections, last 30 s</dt><dd class="corrections">–</dd></div>
  </dl>
  <p class="keys"><kbd>↑</kbd><kbd>↓</kbd> drive <kbd>←</kbd><kbd>→</kbd> steer <kbd>Space</kbd> dash.
    W, A, S and D work too, and so does a gamepad.</p>`;

/** All that the player sees and touches. It outlasts a room, so a key stays held through a change of server. */
export class Screen {
  #root;
  #painter;
  #controls;
  /** @type {{ room: FootballRoom, scene: Scene, hud: Hud, meters: Meters } | undefined} */
  #match;
  #excuse = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    root.classList.add("football");
    root.innerHTML = MARKUP;
    this.#root = root;
    this.#painter = new Painter(/** @type {HTMLCanvasElement} */ (part(root, "canvas")));
    this.#controls = new Controls(root, (stick) => this.#press(stick));
    requestAnimationFrame(() => this.#frame());
  }

  /** The time from input to own row in the present room, once there is one to tell. */
  get answerMs() {
    return this.#match?.room.status === "connected" ? this.#match.meters.answerMs : undefined;
  }

  /** @param {FootballRoom} room */
  show(room) {
    const root = this.#root;
    this.#match = { room, scene: new Scene(room), hud: new Hud(room, root), meters: new Meters(room, root) };
    this.#excuse = "";
    room.setInput(this.#controls.stick);
  }

  /**
   * Says why there is no match, until there is one.
   * @param {string} text
   */
  excuse(text) {
    this.#excuse = text;
  }

  /** @param {Stick} stick */
  #press(stick) {
    if (!this.#match || this.#match.room.status === "closed") return;
    this.#match.room.setInput(stick);
    this.#match.meters.pressed(stick);
  }

  /** Why the player cannot drive; nothing while they can. */
  #trouble() {
    const room = this.#match?.room;
    if (room?.status !== "connected") return this.#excuse || "Connecting…";
    const isStalled = room.finalMs > 0 && room.clock.nowMs() - room.finalMs > STALLED_MS;
    return isStalled ? "Your server has fallen behind, and takes no input for now…" : "";
  }

  #frame() {
    requestAnimationFrame(() => this.#frame());
    this.#controls.poll();
    const trouble = this.#trouble();
    this.#root.classList.toggle("away", trouble !== "");
    write(this.#root, ".trouble", trouble);
    if (this.#match?.room.status === "connected") {
      this.#match?.scene.advance();
      this.#match?.hud.update();
      this.#match?.meters.update();
    }
    this.#painter.paint(this.#match?.scene);
  }
}
