import { attempt } from "../../errors.js";
import { BoundsCheck } from "../../links/bounds.js";
import type { Pacer } from "../../links/pacer.js";
import { historyFor, isAdaptive, type ClientPolicyOptions } from "../../links/policy.js";
import { LINKS_FEATURE } from "../../links/stamp.js";
import { fits, type Game } from "../../rollback/game.js";
import { DEFAULT_PREDICTION, Predictor } from "../../rollback/predictor.js";
import { Sampler } from "../../rollback/sampler.js";
import { hashSchema, layoutOf } from "../../rollback/schema.js";
import { elapsed, MS } from "../../rollback/ticks.js";
import { PEER_BANDWIDTH } from "../../tuning/bucket.js";
import { decodePacket } from "../../wire/packet-bytes.js";
import { HELLO_PADDING_BYTES, WIRE_VERSION, type Packet, type Reason } from "../../wire/packet.js";
import { readSnapshot } from "../../wire/snapshot.js";
import { goodbye, LAST_GOODBYES } from "../goodbye.js";
import { SILENCE } from "../limits.js";
import { Link } from "../link.js";
import { ResendTimer } from "../resend-timer.js";
import { revisionFeatures, SHAPES_FEATURE } from "../revision.js";
import { Assembler } from "./assembler.js";
import type { ClientFeature } from "./feature.js";
import { PredictionDriver } from "./prediction-driver.js";
import { Replica } from "./replica.js";
import {
  handshakePeriod,
  MEASURING_PONGS,
  QUICK_HANDSHAKES,
  SLOW_HANDSHAKE_PERIOD,
  STAGES,
  type ClientStage,
} from "./stages.js";

export interface ClientOptions extends ClientPolicyOptions {
  readonly game: Game;
  /** Sends one datagram to the server. */
  readonly send: (bytes: Uint8Array) => void;
  /** It is given a replay of each mismatch that has been healed. [net.report] */
  readonly onReport?: (replay: Uint8Array) => void;
}

const RESYNC_PERIOD = 30 * MS;
/** How many ticks it may predict past its ghost. [tuning.steer] */
const HISTORY = 150;
/** A client ignores these packets, and they do not end a silence. [net.ending] [net.silence] */
const CLIENT_ONLY: readonly Packet["kind"][] = ["hello", "spawn", "inputs", "progress", "resync"];

/** It owns no socket and no timer: give it each datagram, and update it, with the time. */
export class Client {
  /** Set the player's buttons and axes here, at any moment. */
  readonly sampler: Sampler;
  stage: ClientStage = "greeting";
  /** 0 for a spectator. */
  seat: number | null = null;
  /** Why it has ended. */
  reason: Reason | null = null;
  /** For the player, if the round trip has made it end. [links.bounds] */
  explanation: string | null = null;

  readonly #link: Link;
  readonly #driver: PredictionDriver;
  readonly #bounds = new BoundsCheck();
  readonly #assembler = new Assembler((id) => this.#replica?.hasUseFor(id) ?? id.age === 0);
  readonly #resyncs = new ResendTimer(RESYNC_PERIOD);
  #handshakes = new ResendTimer(handshakePeriod("greeting"));
  /** How many times it has sent the packets of this stage. */
  #handshakeCount = 0;
  #welcome: Packet<"welcome"> | null = null;
  #replica: Replica | null = null;
  #matchedPongs = 0;
  #isAhead = false;

  #now: number;
  /** Null until the first update. */
  #stageBegan: number | null = null;
  #heardAt = 0;

  constructor(
    private readonly options: ClientOptions,
    now: number,
    private readonly feature?: ClientFeature,
  ) {
    const layout = layoutOf(options.game.schema);
    this.#now = now;
    this.#link = new Link(options.send);
    this.#driver = new PredictionDriver(layout, this.#link, now, options);
    this.sampler = new Sampler(layout);
  }

  /** It has the state to draw and the effects to play. Null until a first snapshot has come. */
  get predictor(): Predictor | null {
    return this.#replica?.predictor ?? null;
  }

  /** How many mismatches it has noticed. [net.heal] */
  get desyncs(): number {
    return this.#replica?.desyncs ?? 0;
  }

  /** The latest time that it was given. */
  get now(): number {
    return this.#now;
  }

  /** Null until it has a seat, and unless both sides have the policy `adaptive`. [links.policy] */
  get pacer(): Pacer | null {
    return this.#link.pacing.pacer;
  }

  /** For the feature: sends one of its packets. [links.policy] */
  transmit(bytes: Uint8Array): void {
    this.#link.transmit(bytes);
  }

  /** A stamp ends a silence, whatever follows it. [links.policy] */
  receive(bytes: Uint8Array, now: number): void {
    this.#now = now;
    if (this.stage === "ended") return;
    const { hadStamp, packet } = this.#link.pacing.receive(bytes, now);
    if (hadStamp) this.#heardAt = now;
    if (packet !== null) this.#take(packet, now);
  }

  /** [net.silence] */
  #take(bytes: Uint8Array, now: number): void {
    const packet = attempt(() => decodePacket(bytes));
    if (packet === undefined) {
      if (this.#agreedFeature?.receive(bytes)) this.#heardAt = now;
    } else if (!CLIENT_ONLY.includes(packet.kind)) {
      this.#heardAt = now;
      this.#link.noteArrival(packet);
      this.#obey(packet);
    }
  }

  /** [net.stages] */
  update(now: number): void {
    this.#now = now;
    if (this.stage === "ended") return;
    this.#link.pacing.beginUpdate(now);
    if (this.#stageBegan === null) this.#stageBegan = this.#heardAt = now;
    while (this.#isStageDone()) {
      this.stage = STAGES[this.stage].next;
      this.#stageBegan = now;
      this.#handshakeCount = 0;
      // A new stage makes its request in the same update.
      this.#handshakes = new ResendTimer(handshakePeriod(this.stage));
    }
    if (this.#hasTimedOut(this.#stageBegan)) this.quit("timed_out");
    else this.#agreedFeature?.update();
    if (this.reason === null) this.#sendDue();
  }

  /** [net.ending] */
  leave(): void {
    if (this.stage === "ended") return;
    this.#agreedFeature?.flush();
    this.quit("left");
  }

  /** For when the transport finds that the connection is gone. [net.ending] */
  disconnect(): void {
    if (this.stage !== "ended") this.quit("closed");
  }

  /** Ends of its own accord, and so tells the server. [net.ending] */
  quit(reason: Reason): void {
    this.#link.sendCopies(goodbye(reason), LAST_GOODBYES);
    this.#end(reason);
  }

  get #offeredFeatures(): number {
    const links = isAdaptive(this.options) ? LINKS_FEATURE : 0;
    return (this.feature?.mask ?? 0) | links | revisionFeatures(this.options.game.schema.settings);
  }

  /** The feature, if the server has it too. */
  get #agreedFeature(): ClientFeature | undefined {
    const others = (this.#welcome?.features ?? 0) & ~(LINKS_FEATURE | SHAPES_FEATURE);
    return others === 0 ? undefined : this.feature;
  }

  /** [net.stages] */
  #isStageDone(): boolean {
    switch (this.stage) {
      case "greeting":
        return this.#welcome !== null;
      case "measuring":
        return this.#matchedPongs >= MEASURING_PONGS;
      case "spawning":
        return this.seat !== null;
      case "loading":
        return this.#replica !== null;
      case "syncing":
        return this.#isAhead;
      default:
        return false;
    }
  }

  /** [net.silence] [net.stages] */
  #hasTimedOut(stageBegan: number): boolean {
    const since = (time: number): number => elapsed(time, this.#now);
    const lastPiece = this.stage === "loading" ? this.#assembler.lastNewPiece : null;
    const waited = Math.min(since(stageBegan), since(lastPiece ?? stageBegan));
    return waited >= STAGES[this.stage].deadline || since(this.#heardAt) >= SILENCE;
  }

  /** [tuning.client] */
  #sendDue(): void {
    if (this.stage !== "playing" && this.#handshakes.fire(this.#now)) this.#sendHandshake();
    const progress = this.#assembler.takeProgress();
    if (progress !== null) this.#link.send(progress);
    this.#sendResync();
    this.#driver.update(this.predictor, this.#now);
    this.#link.pacing.endUpdate();
  }

  /** [net.heal] */
  #sendResync(): void {
    const tick = this.#replica?.mismatch ?? null;
    if (!this.#resyncs.isDue(this.#now) || tick === null) return;
    this.#resyncs.fire(this.#now);
    this.#link.send({ kind: "resync", tick });
  }

  /** [net.stages] */
  #sendHandshake(): void {
    if (this.#welcome === null) this.#link.send(helloFor(this.options.game, this.#offeredFeatures));
    else if (this.stage === "spawning") this.#askForSeat(this.#welcome.challenge);
    this.#link.ping(this.#now);
    // [links.sending]
    if (++this.#handshakeCount === QUICK_HANDSHAKES && isAdaptive(this.options)) {
      this.#handshakes.period = SLOW_HANDSHAKE_PERIOD;
    }
  }

  /** [net.stages] */
  #askForSeat(challenge: number): void {
    if (this.#agreedFeature === undefined) this.#link.send({ kind: "spawn", challenge });
    else this.#agreedFeature.askForSeat(challenge);
  }

  /** [net.ending] */
  #obey(packet: Packet): void {
    const isConnected = this.#welcome !== null;
    if (packet.kind === "welcome" && !isConnected) this.#takeWelcome(packet);
    if (packet.kind === "refusal" && !isConnected) this.#end(packet.reason);
    if (packet.kind === "goodbye") this.#end(packet.reason);
    if (packet.kind === "ping" && isConnected) {
      this.#link.answer(packet.sequence, this.#driver.pongStatus);
    }
    if (packet.kind === "pong") this.#takePong(packet);
    if (packet.kind === "spawned") this.#takeSeat(packet.seat);
    if (packet.kind === "snapshot") this.#takePiece(packet);
    if (packet.kind === "frames") this.#replica?.takeFrames(packet);
    if (packet.kind === "hash") this.#replica?.takeHash(packet);
  }

  /** [net.ending] */
  #takeWelcome(welcome: Packet<"welcome">): void {
    const wasOffered = (welcome.features & ~this.#offeredFeatures) === 0;
    if (welcome.version === WIRE_VERSION && wasOffered) this.#welcome = welcome;
    else this.quit("other_version");
    this.#link.pacing.agree(welcome.features);
  }

  /** [net.sequence] */
  #takePong(pong: Packet<"pong">): void {
    const sent = this.#link.match(pong, this.#now);
    if (sent === null) return;
    this.#matchedPongs += 1;
    this.#isAhead ||= this.stage === "syncing" && pong.ahead !== 0;
    const isLate = this.#driver.hear(pong, sent);
    if (isAdaptive(this.options)) this.#checkBounds(isLate);
  }

  /** [links.bounds] */
  #checkBounds(isLate: boolean): void {
    const isInSync = this.stage === "playing" && this.#replica?.mismatch === null;
    this.explanation = this.#bounds.check(this.#link.meter.rtt, isLate && isInSync, this.#now);
    if (this.explanation !== null) this.quit("timed_out");
  }

  /** [net.ending] [net.stages] */
  #takeSeat(seat: number): void {
    if (this.stage !== "spawning" || this.seat !== null) return;
    this.seat = seat;
    if (seat > this.options.game.schema.maxPlayers) this.quit("misbehaved");
    else this.#link.pacing.begin("client", PEER_BANDWIDTH, this.#now);
  }

  /** [net.assembly] */
  #takePiece(piece: Packet<"snapshot">): void {
    if (this.seat === null) return;
    const content = this.#assembler.add(piece, this.#now);
    if (content === null) return;
    if (piece.age === 0) this.#takeWhole(piece.tick, content, this.seat);
    else this.#replica?.takeChanges(piece.tick, piece.age, content);
    this.#assembler.discardUnusable();
  }

  /** [net.assembly] */
  #takeWhole(tick: number, content: Uint8Array, seat: number): void {
    const { game, onReport } = this.options;
    const { solver } = this.options.game.schema.settings;
    const state = attempt(() => readSnapshot(null, tick, content, solver))?.state;
    if (state === undefined || !fits(state, game.schema)) {
      this.quit("misbehaved");
    } else if (this.#replica !== null) {
      this.#replica.takeWhole(state);
    } else if (this.#welcome !== null) {
      const history = historyFor(this.options, layoutOf(game.schema).tickRate) ?? HISTORY;
      const prediction = { ...DEFAULT_PREDICTION, seat, history };
      const predictor = new Predictor(game, state, prediction, this.sampler);
      this.#replica = new Replica(predictor, this.#welcome.replication, onReport);
    }
  }

  /** [net.ending] */
  #end(reason: Reason): void {
    this.stage = "ended";
    this.reason = reason;
  }
}

/** [wire.hello] */
function helloFor({ schema }: Game, features: number): Packet<"hello"> {
  return {
    kind: "hello",
    lowest: WIRE_VERSION,
    highest: WIRE_VERSION,
    features,
    schema: hashSchema(schema),
    bytes: new Uint8Array(HELLO_PADDING_BYTES),
  };
}
