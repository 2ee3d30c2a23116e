// Colyseus's own client, which decodes every update. Its arguments are a port and a room's id. It prints a line once it
// has joined, answers each line of input with the players that it sees, and ends with its input.
import { createInterface } from "node:readline";
import { Client } from "@colyseus/sdk";

const [port, roomId] = process.argv.slice(2);
const room = await new Client(`http://127.0.0.1:${port}`).joinById(roomId, { witness: true });
console.log("joined");

for await (const _ of createInterface(process.stdin)) {
  console.log(JSON.stringify([...(room.state.players?.values() ?? [])]));
}
process.exit();
