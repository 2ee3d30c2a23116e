// The game of WalkGame.java, in many small rooms. It answers with the steps that it has run, and the inputs that they read.
import { Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { coordinate, FIELD_SIZE, serve } from "./serve.js";

const stepsPerSecond = Number(process.argv[2]);
const expectedPlayers = Number(process.argv[3]);

// By heading. Heading 0 stands still.
const EAST = [0, 5, 3.5, 0, -3.5, -5, -3.5, 0, 3.5];
const NORTH = [0, 0, 3.5, 5, 3.5, 0, -3.5, -5, -3.5];

const Stick = schema({ heading: t.uint8() });
const Walker = schema({ x: coordinate(), y: coordinate(), heading: t.uint8() });
const State = schema({ players: t.map(Walker) });

/** @type {Walk[]} */
const rooms = [];
let players = 0;
let steps = 0;
let turns = 0;

class Walk extends Room {
  state = new State();
  inputs = this.defineInput(Stick, { sanitize: { heading: [0, EAST.length - 1] } });

  onCreate() {
    // Rooms are quiet until all are full, since a busy Node process accepts connections very slowly.
    this.patchRate = 60_000;
    rooms.push(this);
  }

  /** @param {import("@colyseus/core").Client} client */
  onJoin(client) {
    const [x, y] = [Math.random() * FIELD_SIZE, Math.random() * FIELD_SIZE];
    this.state.players.set(client.sessionId, new Walker({ x, y, heading: 0 }));
    if (++players === expectedPlayers) {
      for (const room of rooms) {
        room.start();
      }
    }
  }

  start() {
    this.setFixedTimestep(() => this.step(), stepsPerSecond);
    // Each step sends its own patch. That saves a timer, and no step is run without being delivered.
    this.patchRate = null;
  }

  step() {
    this.state.players.forEach((walker, sessionId) => {
      const stick = this.inputs.get(sessionId).next();
      if (stick && stick.heading !== walker.heading) {
        walker.heading = stick.heading;
        turns++;
      }
      walker.x = (walker.x + EAST[walker.heading] + FIELD_SIZE) % FIELD_SIZE;
      walker.y = (walker.y + NORTH[walker.heading] + FIELD_SIZE) % FIELD_SIZE;
    });
    steps++;
    this.broadcastPatch();
  }
}

await serve(Walk, () => `${steps} ${turns}`);
