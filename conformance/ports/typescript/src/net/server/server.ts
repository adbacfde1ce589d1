import { attempt } from "../../errors.js";
import { isAdaptive } from "../../links/policy.js";
import { LINKS_FEATURE } from "../../links/stamp.js";
import { itemAt } from "../../lists.js";
import { inRange } from "../../math/integer.js";
import type { Command } from "../../rollback/frame.js";
import { hashSchema } from "../../rollback/schema.js";
import { decodePacket, encodePacket } from "../../wire/packet-bytes.js";
import { WIRE_VERSION, type Packet, type Reason } from "../../wire/packet.js";
import { utf8 } from "../../world/bytes.js";
import type { State } from "../../world/state.js";
import { goodbye, LAST_GOODBYES } from "../goodbye.js";
import { Link } from "../link.js";
import { revisionFeatures, SHAPES_VERSION } from "../revision.js";
import { NO_FILTER, type Host, type Loss } from "./host.js";
import { Peer } from "./peer.js";
import { Seating } from "./seating.js";
import { TickLoop, type MatchOptions } from "./tick-loop.js";

export interface ServerOptions extends MatchOptions {
  /** Sends one datagram. */
  readonly send: (peer: number, bytes: Uint8Array) => void;
  /** A uint32 that nobody else can guess. [net.hello] */
  readonly makeChallenge: () => number;
  readonly onSeated?: (seat: number) => void;
  readonly onLost?: (seat: number, reason: Reason) => void;
}

export interface Datagram {
  /** A number for the connection. A client that starts again is a new peer. */
  readonly peer: number;
  /** A number for its address, or 0 for loopback. */
  readonly origin: number;
  readonly bytes: Uint8Array;
}

const MAX_PENDING = 128;
const MAX_PEERS_PER_ORIGIN = 16;
/** An `inputs` packet is answered if its sequence is a multiple of this. [net.sequence] */
const ANSWER_INTERVAL = 5;

/** It owns no socket and no timer: give it each datagram, and update it, with the time. */
export class Server {
  readonly #host: Host;
  readonly #loop: TickLoop;
  readonly #schemaHash: number;
  /** In the order in which they connected, with those that are dropped and not yet forgotten. */
  readonly #peers = new Map<number, Peer>();
  #now: number;
  #isClosed = false;

  /** Without a host, each peer takes the lowest free seat and plays at once. */
  constructor(
    private readonly options: ServerOptions,
    now: number,
    host?: Host,
  ) {
    this.#host = host ?? new Seating(this, options.game);
    this.#loop = new TickLoop(options, this.#host, now);
    this.#schemaHash = hashSchema(options.game.schema);
    this.#now = now;
  }

  get state(): State {
    return this.#loop.match.state;
  }

  /** The latest time that it was given. */
  get now(): number {
    return this.#now;
  }

  /** A pacer counts nothing from a dropped peer, nor a packet that is one too many. [links.policy] */
  receive(datagram: Datagram, now: number): void {
    this.#now = now;
    const sender = this.#peers.get(datagram.peer);
    if (sender === undefined || sender.isDropped || !sender.hasAllowance(now)) {
      this.#take(datagram, now);
      return;
    }
    const { packet: bytes } = sender.link.pacing.receive(datagram.bytes, now);
    if (bytes === null) sender.admitPacket(now);
    else this.#take({ ...datagram, bytes }, now);
  }

  /** [net.hello] [net.misbehaviour] */
  #take(datagram: Datagram, now: number): void {
    const peer = this.#peers.get(datagram.peer);
    if (peer?.isDropped) return;
    const packet = attempt(() => decodePacket(datagram.bytes));
    if (peer === undefined) {
      if (packet?.kind === "hello") this.#greet(datagram, packet);
      return;
    }
    const isLegal =
      peer.admitPacket(now) &&
      (packet === undefined ? this.#host.receive(peer, datagram.bytes) : this.#obey(peer, packet));
    if (!isLegal) this.drop(peer, "misbehaved");
  }

  /** It applies the deadlines, and then runs the ticks that are due. [net.tick] [tuning.server] */
  update(now: number): void {
    this.#now = now;
    for (const { link } of this.#peers.values()) link.pacing.beginUpdate(now);
    for (const peer of this.#peersByNumber()) {
      if (!peer.hasTimedOut(now)) peer.remind(now);
      else if (peer.isDropped) this.#peers.delete(peer.id);
      else this.drop(peer, "timed_out");
    }
    this.#host.beforeTicks?.();
    this.#loop.update(now);
    for (const peer of this.#connected()) {
      // [net.whole]
      if (peer.seated?.replicator.isOversized) this.drop(peer, "closed");
    }
    this.#host.afterTicks?.();
    this.#sendStampsAlone();
  }

  /** It is carried out in the next tick. [net.tick] */
  give(command: Command): void {
    this.#loop.give(command);
  }

  /** [net.goodbye] */
  kick(seat: number, text: string): void {
    const peer = this.#connected().find(({ seated }) => seated?.seat === seat);
    if (peer !== undefined && seat !== 0) this.drop(peer, "kicked", text);
  }

  /**
   * For when the transport finds that a connection is gone. Even a dropped peer is forgotten.
   * [net.goodbye]
   */
  disconnect(id: number): void {
    const peer = this.#peers.get(id);
    if (peer !== undefined && !peer.isDropped) {
      this.#lose(peer, { reason: "left", isInterruption: true, saidGoodbye: false });
    }
    this.#peers.delete(id);
  }

  /** Go on updating it for a second, so that the goodbyes are repeated. [net.goodbye] */
  close(): void {
    this.#isClosed = true;
    for (const peer of this.#connected()) this.drop(peer, "closed");
  }

  /** For the host: gives a pending peer a seat. [net.spawn] */
  seat(peer: Peer, seat: number, filter = NO_FILTER): void {
    peer.seated = this.#loop.seat(seat, peer.link, filter, this.#now);
    peer.link.send({ kind: "spawned", seat });
    this.options.onSeated?.(seat);
  }

  /** For the host, too. [net.goodbye] [tuning.server] */
  drop(peer: Peer, reason: Reason, text = ""): void {
    const packet = goodbye(reason, text);
    const isPending = peer.seated === null;
    peer.link.sendCopies(packet, isPending || this.#isClosed ? LAST_GOODBYES : 1);
    if (!isPending) peer.beginFarewell(packet, this.#now);
    this.#lose(peer, { reason, isInterruption: reason === "timed_out", saidGoodbye: false });
  }

  #peersByNumber(): Peer[] {
    return [...this.#peers.values()].sort((a, b) => a.id - b.id);
  }

  #connected(): Peer[] {
    return this.#peersByNumber().filter((peer) => !peer.isDropped);
  }

  /** [links.policy] */
  #sendStampsAlone(): void {
    const seatOf = ({ seated }: Peer): number => seated?.seat ?? 0;
    const bySeat = this.#connected().sort((a, b) => seatOf(a) - seatOf(b));
    for (const { link } of bySeat) link.pacing.endUpdate();
  }

  /** [net.hello] */
  #greet({ peer: id, origin }: Datagram, hello: Packet<"hello">): void {
    const { send, makeChallenge, replication, interval } = this.options;
    const refusal = this.#refusalOf(hello, origin);
    if (refusal !== null) {
      send(id, encodePacket(refusal));
      return;
    }
    const pending = [...this.#peers.values()].filter(({ seated }) => seated === null);
    if (pending.length >= MAX_PENDING) this.drop(itemAt(pending, 0), "busy");

    const link = new Link((bytes) => {
      send(id, bytes);
    });
    const offered = this.#host.features | (isAdaptive(this.options) ? LINKS_FEATURE : 0);
    const features = hello.features & offered;
    link.pacing.agree(features);
    const terms = { version: WIRE_VERSION, features, replication, interval };
    const welcome = { kind: "welcome", challenge: makeChallenge(), ...terms } as const;
    this.#peers.set(id, new Peer(id, origin, link, welcome, this.#now));
    link.send(welcome);
  }

  /** [net.hello] [shapes.revision] */
  #refusalOf(hello: Packet<"hello">, origin: number): Packet | null {
    const { lowest, highest, schema, features } = hello;
    if (this.#isClosed) return this.#refusal("closed");
    if (!inRange(WIRE_VERSION, lowest, highest)) return this.#refusal("other_version");
    if (schema !== this.#schemaHash) return this.#refusal("other_game");
    const required = revisionFeatures(this.state.settings);
    if ((features & required) !== required) return this.#refusal("other_version", SHAPES_VERSION);
    if (this.#host.isFullFor(features)) return this.#refusal("full");
    const neighbours = [...this.#peers.values()].filter((peer) => peer.origin === origin);
    return origin !== 0 && neighbours.length >= MAX_PEERS_PER_ORIGIN ? this.#refusal("busy") : null;
  }

  /** It describes the game, so that a client can say what is wrong. [wire.hello] */
  #refusal(reason: Reason, version = WIRE_VERSION): Packet {
    return {
      kind: "refusal",
      reason,
      lowest: version,
      highest: version,
      name: utf8(this.options.game.schema.name),
      schema: this.#schemaHash,
      layout: this.#loop.match.layout,
    };
  }

  /** It gives false if the peer has misbehaved. [net.misbehaviour] */
  #obey(peer: Peer, packet: Packet): boolean {
    const { link, seated } = peer;
    link.noteArrival(packet);
    switch (packet.kind) {
      case "hello":
        link.send(peer.welcome);
        return true;
      case "ping":
        this.#answer(peer, packet.sequence);
        return true;
      case "pong":
        link.match(packet, this.#now);
        return true;
      case "spawn":
        if (peer.answerSpawn(packet.challenge)) this.#host.spawn(peer);
        return true;
      case "inputs":
        if (seated === null) return true;
        if (!seated.receive(packet, this.#now)) return false;
        if (packet.sequence % ANSWER_INTERVAL === 0) this.#answer(peer, packet.sequence);
        return true;
      case "progress":
      case "resync":
        return seated?.receive(packet, this.#now) ?? true;
      case "goodbye":
        this.#lose(peer, {
          reason: "left",
          isInterruption: packet.reason !== "left",
          saidGoodbye: true,
        });
        return true;
      default:
        return false;
    }
  }

  /** [net.sequence] */
  #answer({ link, seated }: Peer, sequence: number): void {
    link.answer(sequence, this.#loop.pongStatus(seated, this.#now));
  }

  /** It is forgotten too, unless its goodbye is to be repeated. [net.goodbye] */
  #lose(peer: Peer, loss: Loss): void {
    const { id, seated, isDropped } = peer;
    if (!isDropped) this.#peers.delete(id);
    if (seated === null) return;
    this.#loop.unseat(seated);
    this.#host.lose(peer, loss);
    this.options.onLost?.(seated.seat, loss.reason);
  }
}
