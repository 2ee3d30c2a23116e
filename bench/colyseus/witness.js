// Colyseus's own client, which decodes every update. It prints a line once it has joined, answers each line of input
// with the positions that it sees, and ends with its input.
import { createInterface } from "node:readline";
import { Client } from "@colyseus/sdk";

const room = await new Client(`http://127.0.0.1:${process.argv[2]}`).joinOrCreate("field", { witness: true });
console.log("joined");

for await (const _ of createInterface(process.stdin)) {
  console.log(JSON.stringify([...room.state.positions.values()]));
}
process.exit();
