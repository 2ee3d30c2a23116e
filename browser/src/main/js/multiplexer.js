import { Clock } from "./clock.js";
import { JOINING_MS } from "./connection.js";
import { Credentials } from "./credentials.js";
import { Dialer, resolve } from "./dialer.js";
import { Closed, encodeDetach, encodeOnChannel } from "./protocol.js";

/** @import { Connection, Handler, SocketClass } from "./connection.js" */
/** @import { Store } from "./credentials.js" */
/** @import { ServerMessage, Welcome } from "./protocol.js" */
/** @import { TransportClass } from "./webtransport.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} ConnectionOptions
 * @property {string | (() => string | Promise<string>)} [token] by default the player is a guest. A function is asked
 *   before every join of a room, the joins after a failover included, and again later if it fails.
 * @property {Store | null} [storage] keeps a guest's credential: sessionStorage by default, and null for nowhere
 * @property {boolean} [discover] whether to fail over to mirrors that only the home has named; true by default
 * @property {number} [version] of the game that the page was built for, 1 by default. A game may tell clients of old
 *   ones to update
 * @property {boolean} [datagrams] whether messages go by WebTransport where that works; true by default
 * @property {SocketClass} [WebSocket] where there is no global one
 * @property {TransportClass} [WebTransport] likewise
 */

const FIRST_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 4000;

/** A room's place on the connection. */
class Route {
  /** @type {number | undefined} from its join to its farewell */
  channel;
  /** @type {ReturnType<typeof setTimeout> | undefined} for the wait for a token, or for its next try */
  timer;
  /** Rises with each reset, so that a token which comes too late is not used. */
  generation = 0;
  retries = 0;

  reset() {
    clearTimeout(this.timer);
    this.channel = undefined;
    this.generation++;
  }
}

/**
 * Carries all of one player's rooms over one connection, each on a channel of its own. When the connection is lost they
 * all resume on the next. A room that the home turns away for the moment tries again on the same one, so as not to
 * disturb the others.
 */
export class Multiplexer {
  clock = new Clock();
  credentials;
  /** @type {number} */
  gameVersion;
  /** @type {string | undefined} as the first welcome named them */
  player;
  #dialer;
  #discovers;
  /** @type {Map<Session, Route>} */
  #routes = new Map();
  /** @type {Connection | undefined} */
  #connection;
  #nextChannel = 0;
  /** A home closes the connection with its last room, and the next join may cross that. It is not the mirror's fault. */
  #mayHangUp = false;

  /**
   * @param {(string | URL)[]} mirrors
   * @param {ConnectionOptions} options
   */
  constructor(mirrors, options) {
    const addresses = mirrors.map(resolve);
    const WebSocket = options.WebSocket ?? globalThis.WebSocket;
    if (addresses.length === 0) throw new TypeError("name at least one mirror");
    if (!WebSocket) throw new TypeError("there is no global WebSocket here: pass one as the WebSocket option");
    this.gameVersion = options.version ?? 1;
    if ((this.gameVersion | 0) !== this.gameVersion)
      throw new TypeError(`a version is a whole number, not ${options.version}`);
    const WebTransport = options.datagrams === false ? undefined : (options.WebTransport ?? globalThis.WebTransport);
    this.#discovers = options.discover ?? true;
    this.credentials = new Credentials(options.token, addresses, options.storage);
    this.#dialer = new Dialer(addresses, { WebSocket, WebTransport });
  }

  get roomCount() {
    return this.#routes.size;
  }

  get usesDatagrams() {
    return this.#connection?.usesDatagrams ?? false;
  }

  /** Why there is no connection, if there is none. */
  get failure() {
    return this.#connection ? undefined : this.#dialer.lastFailure;
  }

  /** @param {Session} session */
  add(session) {
    this.#routes.set(session, new Route());
    if (this.#connection) void this.join(session);
    else if (this.#routes.size === 1) this.#dial();
  }

  /**
   * Ends a room's channel, and the connection with the last.
   * @param {Session} session
   */
  remove(session) {
    if (this.#routes.size > 1) this.send(session, encodeDetach());
    this.#routes.get(session)?.reset();
    this.#routes.delete(session);
    this.#mayHangUp ||= ![...this.#routes.keys()].some((other) => other.isSeated);
    if (this.#routes.size > 0) return;
    this.#dialer.stop();
    this.#connection?.close();
    this.#connection = undefined;
  }

  /**
   * @param {Session} session
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  send(session, bytes) {
    const channel = this.#routes.get(session)?.channel;
    if (channel !== undefined) this.#connection?.send(encodeOnChannel(channel, bytes));
  }

  /**
   * Sends a room's join, on a new channel.
   * @param {Session} session
   */
  async join(session) {
    const route = this.#routes.get(session);
    if (!route) return;
    route.reset();
    const { generation } = route;
    /** @param {unknown} error */
    const fail = (error) => this.retry(session, new Closed("UNAVAILABLE", `no token: ${error}`));
    route.timer = setTimeout(() => fail("it did not come in time"), JOINING_MS);
    try {
      const token = await this.credentials.token();
      if (route.generation !== generation) return;
      const join = session.nextJoin(token);
      clearTimeout(route.timer);
      route.channel = this.#nextChannel++;
      this.send(session, join);
    } catch (error) {
      // Whatever took the connection may have taken the source of tokens too.
      if (route.generation === generation) fail(error);
    }
  }

  /**
   * A room has no channel any more, and is to go on.
   * @param {Session} session
   * @param {Closed} [fault] the mirror's, for which another is preferred if no other room is using this one
   */
  retry(session, fault) {
    const route = this.#routes.get(session);
    if (!route) return;
    route.reset();
    if ([...this.#routes.values()].every(({ channel }) => channel === undefined)) return this.#redial(fault);
    const backoffMs = Math.min(MAX_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** route.retries++);
    route.timer = setTimeout(() => this.join(session), backoffMs);
    session.lost(fault);
  }

  /**
   * Takes in what a welcome says of the connection.
   * @param {Welcome} welcome
   * @returns {boolean} false if it is for another player than the earlier ones
   */
  welcome(welcome) {
    this.player ??= welcome.player;
    if (welcome.player !== this.player) return false;
    this.#mayHangUp = false;
    this.credentials.keep(welcome.token);
    if (this.#discovers && this.#connection) this.#dialer.learn(welcome.mirrors, this.#connection.address);
    return true;
  }

  #dial() {
    this.#dialer.dial((connection) => this.#adopt(connection));
  }

  /** @param {Closed} [fault] */
  #redial(fault) {
    if (fault && this.#connection) this.#dialer.lost(this.#connection.address, fault);
    this.#dial();
    this.#hangUp();
  }

  #hangUp() {
    this.#connection?.close();
    this.#connection = undefined;
    for (const route of this.#routes.values()) route.reset();
    for (const session of [...this.#routes.keys()]) session.lost();
  }

  /**
   * @param {Connection} connection
   * @returns {Handler}
   */
  #adopt(connection) {
    if (this.#connection) this.#hangUp();
    // On that news a listener may have closed the last room, and even joined another.
    this.#dialer.stop();
    if (this.#routes.size === 0) {
      connection.close();
      return { message() {}, end() {} };
    }
    this.#connection = connection;
    this.#nextChannel = 0;
    this.#mayHangUp = false;
    this.clock.rehome();
    for (const session of [...this.#routes.keys()]) void this.join(session);
    return {
      message: (message) => this.#receive(message, connection),
      // A quiet home may only be slow, so it stays the home until another connection has answered.
      quiet: (quiet) =>
        quiet && [...this.#routes.keys()].some((session) => !session.isLeaving) ? this.#dial() : this.#dialer.stop(),
      end: (why) => this.#redial(this.#mayHangUp ? undefined : why),
    };
  }

  /**
   * @param {ServerMessage} message
   * @param {Connection} connection
   */
  #receive(message, connection) {
    // A room's time to join does not run out while its own long message is coming, or others' are in the way.
    if (this.#routes.size === 1 ? message.kind === "part" : connection.isBackedUp) {
      for (const session of this.#routes.keys()) session.extendJoining();
    }
    if (message.kind === "pong") return this.clock.sample(message.echo / 1000, message.gameMicros / 1000);
    if (message.kind === "playhead") return this.clock.follow(message.gameMicros / 1000, message.percent / 100);
    if (message.kind === "part" || message.kind === "ticket") return;
    const { channel, message: inner } = message.kind === "onChannel" ? message : { channel: 0, message };
    for (const [session, route] of this.#routes) {
      if (route.channel !== channel) continue;
      if (inner.kind === "welcome") route.retries = 0;
      if (inner.kind === "closed") route.reset();
      return session.receive(inner);
    }
  }
}
