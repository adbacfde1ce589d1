import { ensure } from "../errors.js";
import { sameNumbers } from "../lists.js";
import { SECOND } from "../rollback/ticks.js";
import type { Content, SealedChannel } from "./channel.js";
import { CLOSE_COPIES, controlMessage, engineMessage, meaningOf } from "./control.js";
import { Cookies } from "./cookies.js";
import {
  decodeHandshake,
  ECHO_BYTES,
  encodeHandshake,
  readDataHeader,
  SLOT_COUNT,
  type HandshakeDatagram,
} from "./datagrams.js";
import { Handshakes, type Handshake } from "./handshakes.js";
import { isLikeHello, plaintextGoodbye } from "./plaintext.js";
import {
  keyPairOf,
  NO_BYTES,
  secureRandom,
  type KeyPair,
  type RandomSource,
} from "./primitives.js";
import { Responder, type Authenticated } from "./responder.js";
import { challengeFor, isAnswer, type Session } from "./session.js";
import { Uptime, type EndCause, type SideOptions } from "./side.js";

/** Each is the most that a server has at once. [sealing.initiation] [sealing.finish] */
export interface SealingLimits {
  /** Handshakes that began without a valid cookie. */
  readonly unproved: number;
  readonly handshakes: number;
  /** One origin's handshakes that began with a valid cookie, and also its sessions. */
  readonly perOrigin: number;
  readonly sessions: number;
}

export const DEFAULT_SEALING_LIMITS: SealingLimits = {
  unproved: 64,
  handshakes: 4000,
  perOrigin: 32,
  sessions: 512,
};

export interface SealingServerOptions extends SideOptions {
  /** Sends one datagram. */
  readonly send: (path: Uint8Array, bytes: Uint8Array) => void;
  /** `handshakes` and `sessions` may add up to at most 8192, the number of slots. */
  readonly limits?: SealingLimits;
}

export interface CarrierDatagram {
  /** Up to 40 bytes that stand for the sender's address and port. */
  readonly path: Uint8Array;
  /** A number for the address alone, or 0 for loopback. */
  readonly origin: number;
  readonly bytes: Uint8Array;
}

const FIRST_PEER = 2;
const SESSION_TIMEOUT = 30 * SECOND;
/** A `challenge` has this size, and no reply is longer than its cause. [sealing.paths] */
const MIN_CHALLENGED_BYTES = 29;
const CONFIRMATION: Content = { control: false, bytes: NO_BYTES };

/** It owns no socket and no timer: give it each datagram, and update it, with the time. */
export class SealingServer {
  readonly #lasting: KeyPair;
  readonly #limits: SealingLimits;
  readonly #random: RandomSource;
  readonly #uptime: Uptime;
  readonly #cookies: Cookies;
  readonly #handshakes = new Handshakes();
  /** In order of peer number. */
  readonly #sessionsByPeer = new Map<number, Session>();
  readonly #sessionsBySlot = new Map<number, Session>();
  #nextPeer = FIRST_PEER;

  /** It throws `out_of_range` if the limits could use up the slots. [sealing.initiation] */
  constructor(
    private readonly options: SealingServerOptions,
    now: number,
  ) {
    this.#limits = options.limits ?? DEFAULT_SEALING_LIMITS;
    ensure(this.#limits.handshakes + this.#limits.sessions <= SLOT_COUNT, "out_of_range");
    this.#lasting = keyPairOf(options.secret);
    this.#random = options.random ?? secureRandom;
    this.#uptime = new Uptime(now);
    this.#cookies = new Cookies(this.#random());
  }

  /** The key that a connected peer has proved. [sealing.finish] */
  keyOf(peer: number): Uint8Array | null {
    return this.#sessionsByPeer.get(peer)?.key ?? null;
  }

  /** The origin that a connected peer began with. [sealing.paths] */
  originOf(peer: number): number | null {
    return this.#sessionsByPeer.get(peer)?.origin ?? null;
  }

  /** [sealing.datagrams] [sealing.plaintext] */
  receive(datagram: CarrierDatagram, now: number): void {
    this.#uptime.advance(now);
    const header = readDataHeader(datagram.bytes);
    const session = header === null ? undefined : this.#sessionsBySlot.get(header.slot);
    const decoded = header === null ? decodeHandshake(datagram.bytes) : undefined;
    if (session !== undefined) this.#takeData(session, datagram);
    else if (decoded?.kind === "initiation") this.#takeInitiation(decoded, datagram);
    else if (decoded?.kind === "finish") this.#takeFinish(decoded);
    else if (isLikeHello(datagram.bytes)) this.options.send(datagram.path, plaintextGoodbye());
  }

  /** [sealing.initiation] [sealing.cookies] [sealing.session] */
  update(now: number): void {
    this.#uptime.advance(now);
    this.#cookies.update(this.#uptime);
    this.#handshakes.forgetOld(this.#uptime);
    for (const session of this.#sessionsByPeer.values()) {
      if (this.#uptime.hasPassed(SESSION_TIMEOUT, session.heardAt)) this.#end(session, "timed_out");
    }
  }

  /** [sealing.control] */
  send(peer: number, packet: Uint8Array): void {
    if (packet.length > 0) this.#sendTo(peer, { control: false, bytes: packet });
  }

  /** For the game's engine. The first byte must be at least 16. [sealing.control] */
  sendMessage(peer: number, message: Uint8Array): void {
    this.#sendTo(peer, engineMessage(message));
  }

  /** [sealing.control] */
  close(peer: number): void {
    const session = this.#sessionsByPeer.get(peer);
    if (session === undefined) return;
    for (let sent = 0; sent < CLOSE_COPIES; sent++) this.#sendTo(peer, controlMessage("close"));
    this.#forget(session);
  }

  /** [sealing.initiation] */
  #takeInitiation(
    { cookie, ephemeralKey }: HandshakeDatagram<"initiation">,
    { path, origin }: CarrierDatagram,
  ): void {
    const known = this.#handshakes.find(path, ephemeralKey);
    if (known !== undefined) {
      if (known.finish === null) this.options.send(path, known.responder.response);
      return;
    }
    const hadCookie = this.#cookies.isValid(cookie, ephemeralKey, path);
    if (!hadCookie && this.#handshakes.unproved >= this.#limits.unproved) {
      this.#sendRetry(path, ephemeralKey);
    } else if (this.#mayBegin(origin, hadCookie)) {
      this.#begin({ path: Uint8Array.from(path), origin, ephemeralKey, hadCookie });
    }
  }

  /** [sealing.cookies] */
  #sendRetry(path: Uint8Array, ephemeralKey: Uint8Array): void {
    const echo = ephemeralKey.subarray(0, ECHO_BYTES);
    const cookie = this.#cookies.make(ephemeralKey, path);
    this.options.send(path, encodeHandshake({ kind: "retry", echo, cookie }));
  }

  /** [sealing.initiation] */
  #mayBegin(origin: number, hadCookie: boolean): boolean {
    const { handshakes, perOrigin } = this.#limits;
    if (this.#handshakes.size >= handshakes) return false;
    return !hadCookie || origin === 0 || this.#handshakes.countProved(origin) < perOrigin;
  }

  /** [sealing.initiation] */
  #begin(client: Pick<Handshake, "path" | "origin" | "ephemeralKey" | "hadCookie">): void {
    const own = { lasting: this.#lasting, ephemeral: keyPairOf(this.#random()) };
    const slot = this.#handshakes.nextSlot((taken) => this.#sessionsBySlot.has(taken));
    const responder = Responder.begin(own, client.ephemeralKey, slot);
    if (responder === null) return;
    const beganAt = this.#uptime.now;
    this.#handshakes.add({ ...client, responder, beganAt, finish: null, refused: null });
    this.options.send(client.path, responder.response);
  }

  /** [sealing.finish] */
  #takeFinish({ slot, message }: HandshakeDatagram<"finish">): void {
    const handshake = this.#handshakes.withSlot(slot);
    if (handshake === undefined) return;
    if (handshake.finish !== null) {
      if (sameNumbers(handshake.finish, message)) this.#answerFinish(handshake);
      return;
    }
    const client = handshake.responder.readFinish(message);
    if (client === null) return;
    handshake.finish = message;
    if (this.#isBusyFor(handshake.origin)) handshake.refused = client.channel;
    else this.#beginSession(handshake, client);
    this.#answerFinish(handshake);
  }

  /** [sealing.finish] */
  #isBusyFor(origin: number): boolean {
    const sessions = [...this.#sessionsByPeer.values()];
    if (sessions.length >= this.#limits.sessions) return true;
    const neighbours = sessions.filter((session) => session.origin === origin);
    return origin !== 0 && neighbours.length >= this.#limits.perOrigin;
  }

  /** [sealing.finish] */
  #beginSession({ responder, path, origin }: Handshake, client: Authenticated): void {
    const { channel, key, greeting } = client;
    const { slot } = responder;
    const peer = this.#nextPeer++;
    const heardAt = this.#uptime.now;
    const session = { peer, slot, origin, key, channel, path, candidate: null, heardAt };
    this.#sessionsByPeer.set(peer, session);
    this.#sessionsBySlot.set(slot, session);
    this.options.onEvent({ kind: "connected", peer, key, greeting });
  }

  /** [sealing.finish] */
  #answerFinish({ responder, path, refused }: Handshake): void {
    const session = this.#sessionsBySlot.get(responder.slot);
    if (refused !== null) this.#seal(refused, path, controlMessage("busy"));
    else if (session !== undefined) this.#sendTo(session.peer, CONFIRMATION);
  }

  /** [sealing.session] [sealing.control] [sealing.paths] */
  #takeData(session: Session, { path, bytes }: CarrierDatagram): void {
    const opened = session.channel.open(bytes);
    if (opened === null) return;
    session.heardAt = this.#uptime.now;
    const { peer } = session;
    const content = meaningOf(opened);
    if (content.kind === "close") this.#end(session, "closed");
    if (content.kind === "packet" || content.kind === "message") {
      this.options.onEvent({ kind: content.kind, peer, bytes: content.bytes });
    }
    if (!this.#sessionsByPeer.has(peer) || sameNumbers(path, session.path)) return;
    if (isAnswer(session, path, content)) this.#move(session, path);
    else if (opened.isNewest && bytes.length >= MIN_CHALLENGED_BYTES) {
      const challenge = challengeFor(session, path, this.#random);
      this.#seal(session.channel, path, controlMessage("challenge", challenge));
    }
  }

  /** [sealing.paths] */
  #move(session: Session, path: Uint8Array): void {
    session.path = Uint8Array.from(path);
    session.candidate = null;
    this.options.onEvent({ kind: "moved", peer: session.peer, path });
  }

  /** [sealing.control] */
  #sendTo(peer: number, content: Content): void {
    const session = this.#sessionsByPeer.get(peer);
    if (session !== undefined) this.#seal(session.channel, session.path, content);
  }

  /** [sealing.data] */
  #seal(channel: SealedChannel, path: Uint8Array, content: Content): void {
    const datagram = channel.seal(content);
    if (datagram !== null) this.options.send(path, datagram);
  }

  /** [sealing.session] */
  #end(session: Session, cause: EndCause): void {
    this.#forget(session);
    this.options.onEvent({ kind: "ended", peer: session.peer, cause });
  }

  /** [sealing.session] */
  #forget({ peer, slot }: Session): void {
    this.#sessionsByPeer.delete(peer);
    this.#sessionsBySlot.delete(slot);
  }
}
