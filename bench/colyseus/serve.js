import { createInterface } from "node:readline";
import { Server } from "@colyseus/core";
import { t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

/** Positions are from 0 to this. */
export const FIELD_SIZE = 1000;

/** A position in 16 bits, as Colyseus's guide to optimizing state advises. Mirrorwarp's rows round to the same grid. */
export const coordinate = () => t.quantized({ min: 0, max: FIELD_SIZE, bits: 16 });

/**
 * Serves one type of room on loopback. It prints its port, answers each line of input, and ends with its input.
 *
 * @param {Parameters<Server["define"]>[1]} room
 * @param {() => string} answer
 */
export async function serve(room, answer) {
  // The limit on missed pings is high, so that an overloaded machine shows as lost steps and not as dropped players.
  const transport = new WebSocketTransport({ perMessageDeflate: false, pingInterval: 6000, pingMaxRetries: 10 });
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define("game", room);
  await server.listen(0, "127.0.0.1");
  console.log(String(/** @type {import("node:net").AddressInfo} */ (transport.server?.address())?.port));

  for await (const _ of createInterface(process.stdin)) {
    console.log(answer());
  }
  process.exit();
}
