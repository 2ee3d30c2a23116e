// One large room, set up for speed. It answers with the number of moves that it has applied.
import { Room } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { coordinate, serve } from "./serve.js";

const MOVE = 0;
const updatesPerSecond = Number(process.argv[2]);

// A whole room fits, so that nothing is encoded twice.
Encoder.BUFFER_SIZE = 64 * 1024;

const Position = schema({ x: coordinate(), y: coordinate() });
const State = schema({ players: t.map(Position) });

let moves = 0;

class Field extends Room {
  state = new State();

  onCreate() {
    this.patchRate = 1000 / updatesPerSecond;
    // Raw bytes under a number are the cheapest message that Colyseus has.
    this.onMessageBytes(MOVE, (client, /** @type {Buffer} */ bytes) => {
      const position = client.userData;
      position.x = bytes.readFloatLE(0);
      position.y = bytes.readFloatLE(4);
      moves++;
    });
  }

  /**
   * @param {import("@colyseus/core").Client} client
   * @param {{ witness?: boolean }} options
   */
  onJoin(client, options) {
    if (!options.witness) {
      client.userData = new Position({ x: 0, y: 0 });
      this.state.players.set(client.sessionId, client.userData);
    }
  }
}

await serve(Field, () => String(moves));
