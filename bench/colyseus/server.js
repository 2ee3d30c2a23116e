// One Colyseus room, set up for speed. It prints its port, answers each line of input with the number of moves that it
// has applied, and ends with its input.
import { createInterface } from "node:readline";
import { Room, Server } from "@colyseus/core";
import { Encoder, schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const MOVE = 0;
const updatesPerSecond = Number(process.argv[2]);

// A whole room fits, so that nothing is encoded twice.
Encoder.BUFFER_SIZE = 64 * 1024;

const Position = schema({ x: "float32", y: "float32" });
const State = schema({ positions: { map: Position } });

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
      this.state.positions.set(client.sessionId, client.userData);
    }
  }
}

const transport = new WebSocketTransport({ perMessageDeflate: false });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("field", Field);
await server.listen(0, "127.0.0.1");
console.log(String(/** @type {import("node:net").AddressInfo} */ (transport.server?.address())?.port));

for await (const _ of createInterface(process.stdin)) {
  console.log(String(moves));
}
process.exit();
