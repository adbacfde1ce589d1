import { DeltaSender } from "../../links/delta-sender.js";
import type { Effect } from "../../rollback/effect.js";
import { countFramesThatFit, writeFrames } from "../../rollback/frame-bits.js";
import { StateRegistry } from "../../rollback/state-registry.js";
import { addTicks, isAfter, SECOND, ticksBetween } from "../../rollback/ticks.js";
import { Bucket } from "../../tuning/bucket.js";
import { MAX_UNREPEATED_PIECES } from "../../tuning/transfer.js";
import { MAX_PIECES } from "../../wire/packet-bytes.js";
import { MAX_PACKET_BYTES, type Packet, type Replication } from "../../wire/packet.js";
import { cutIntoPieces } from "../../wire/pieces.js";
import { shorten } from "../../wire/short-ticks.js";
import { writeSnapshot } from "../../wire/snapshot.js";
import { hashState } from "../../world/encoding.js";
import type { State } from "../../world/state.js";
import { BASELINE_COUNT, HASH_INTERVAL } from "../limits.js";
import type { Link } from "../link.js";
import { ResendTimer } from "../resend-timer.js";
import type { ServerHistory } from "./server-history.js";
import { Delivery } from "./delivery.js";
import type { PeerFilter } from "./host.js";
import type { SnapshotWriter } from "./snapshot-writer.js";

/** What the replicators of all peers have in common. */
export interface Source {
  readonly replication: Replication;
  readonly interval: number;
  readonly serverHistory: ServerHistory;
  readonly snapshotWriter: SnapshotWriter;
  /** Whole snapshots draw on it, as well as on the peer's own bucket. */
  readonly sharedBucket: Bucket;
  /** In bytes a second. */
  readonly peerBandwidth: number;
  readonly isAdaptive: boolean;
}

/** How far a peer has come since its last whole snapshot began. */
interface Footing {
  readonly wholeTick: number;
  /** The snapshots since the whole one. */
  readonly sent: StateRegistry;
  ack: number;
  baseline: State;
}

const MAX_AGE = 65535;
const MAX_FRAMES_PER_PACKET = 255;
const MAX_FRAME_PACKETS = 4;
/** What a `frames` packet has left after its kind, base and count. */
const MAX_FRAME_BYTES = MAX_PACKET_BYTES - 4;

/** It keeps one seated peer up to date with the match. */
export class Replicator {
  /** Whether a snapshot has needed too many pieces. The peer is then dropped. [net.whole] */
  isOversized = false;
  readonly #bucket: Bucket;
  /** Null with `steady`. */
  readonly #deltas: DeltaSender | null;
  readonly #resyncs = new ResendTimer(SECOND);
  #delivery: Delivery | null = null;
  /** Null until a first whole snapshot has begun. */
  #footing: Footing | null = null;
  /** The tick of a `resync` that waits. */
  #resync: number | null = null;

  constructor(
    private readonly source: Source,
    private readonly link: Link,
    private readonly filter: PeerFilter,
    now: number,
  ) {
    this.#bucket = new Bucket(source.peerBandwidth, now);
    this.#deltas = source.isAdaptive ? new DeltaSender(link, this.#bucket) : null;
  }

  /** [net.whole] */
  hasStalled(now: number): boolean {
    return this.#delivery?.hasStalled(now) ?? false;
  }

  /** [net.inputs] [net.state] */
  acknowledge(tick: number): void {
    const footing = this.#firmFooting;
    if (footing === null || isAfter(footing.wholeTick, tick)) return;
    footing.ack = tick;
    footing.baseline = footing.sent.find(tick) ?? footing.baseline;
    if (this.#delivery?.tick === tick) this.#delivery = null;
  }

  /** A `progress` ends the transfer of a whole snapshot only. [net.whole] [net.state] */
  noteProgress(progress: Packet<"progress">, now: number): void {
    this.#delivery?.noteProgress(progress, now);
    if (this.#delivery?.isWhole && this.#delivery.isComplete) this.#delivery = null;
  }

  /** [net.resync] */
  requestResync(tick: number): void {
    const footing = this.#firmFooting;
    if (footing !== null && isAfter(tick, footing.wholeTick)) this.#resync = tick;
  }

  /** Sends what the latest tick calls for. The update has `ticksLeft` to run. [tuning.server] */
  takeTurn(ticksLeft: number, now: number): void {
    if (!this.filter.isReady || this.isOversized) return;
    if (this.#footing === null) this.#beginWhole(this.#view(), now);
    this.#answerResync(now);
    this.#deltas?.sendRest(now);
    this.#replicate(ticksLeft, now);
    this.#sendHash();
    this.#delivery?.sendDue(this.link, now);
  }

  /** The latest state, as the peer may see it. */
  #view(): State {
    return this.filter.view(this.source.serverHistory.state);
  }

  /** Null unless the peer has all of its last whole snapshot. */
  get #firmFooting(): Footing | null {
    return this.#delivery?.isWhole ? null : this.#footing;
  }

  /**
   * It gives false if that has to wait. The state's tick is the peer's `ack` from now on, since
   * nothing else is sent until it has come. [net.whole]
   */
  #beginWhole(state: State, now: number): boolean {
    const pieces = this.source.snapshotWriter.write(state, now);
    if (pieces === null || !this.#checkSize(pieces)) return false;
    const sent = new StateRegistry(BASELINE_COUNT);
    this.#delivery = new Delivery(pieces, [this.#bucket, this.source.sharedBucket], now);
    this.#deltas?.abandon();
    this.#footing = { wholeTick: state.tick, sent, ack: state.tick, baseline: state };
    this.#resync = null;
    this.filter.noteSent(state);
    return true;
  }

  /** It gives false if the snapshot cannot be sent. [net.whole] */
  #checkSize(pieces: readonly Packet<"snapshot">[]): boolean {
    this.isOversized ||= pieces.length > MAX_PIECES;
    return !this.isOversized;
  }

  /** [net.resync] */
  #answerResync(now: number): void {
    if (!this.#resyncs.isDue(now) || this.#resync === null) return;
    const { replication, serverHistory } = this.source;
    const kept = replication === "state" ? this.#footing?.sent : serverHistory.hashedStates;
    if (this.#beginWhole(kept?.find(this.#resync) ?? this.#view(), now)) this.#resyncs.fire(now);
  }

  /** A tick is left out if the same update will send a later one. [tuning.server] */
  #replicate(ticksLeft: number, now: number): void {
    const { replication, interval, serverHistory } = this.source;
    const isDue = serverHistory.state.tick % interval === 0 && ticksLeft < interval;
    if (!isDue || this.#footing === null || this.#delivery !== null) return;
    if (replication === "state") this.#sendSnapshot(this.#footing, now);
    else this.#sendFrames(this.#footing, now);
  }

  /** [net.frames] */
  #sendHash(): void {
    const { replication, serverHistory } = this.source;
    const { tick } = serverHistory.state;
    if (replication !== "inputs" || tick % HASH_INTERVAL !== 0 || this.#firmFooting === null)
      return;
    this.link.send({ kind: "hash", tick, hash: hashState(serverHistory.state) });
  }

  /** [net.state] */
  #sendSnapshot({ baseline, sent }: Footing, now: number): void {
    if (!this.#bucket.isOpen(now)) return;
    if (this.#deltas?.mayBegin(now) === false) return;
    const state = this.#view();
    const age = ticksBetween(baseline.tick, state.tick);
    if (age > MAX_AGE) {
      this.#beginWhole(state, now);
      return;
    }
    const isShown = (effect: Effect): boolean => this.filter.wasShown(effect);
    const effects = this.source.serverHistory.effectsAfter(baseline.tick, isShown);
    const content = writeSnapshot(baseline, { state, effects });
    sent.keep(state);
    this.filter.noteSent(state);
    this.#sendPieces(cutIntoPieces(state.tick, age, content), now);
  }

  /** [tuning.pieces] */
  #sendPieces(pieces: readonly Packet<"snapshot">[], now: number): void {
    if (!this.#checkSize(pieces)) return;
    this.#deltas?.noteBeginning(now);
    if (pieces.length > MAX_UNREPEATED_PIECES) {
      this.#delivery = new Delivery(pieces, [this.#bucket], now);
    } else if (this.#deltas !== null) {
      this.#deltas.send(pieces, now);
    } else {
      for (const piece of pieces) this.#bucket.take(this.link.send(piece));
    }
  }

  /** A frame is sent again and again, until it is acknowledged. [net.frames] */
  #sendFrames({ ack }: Footing, now: number): void {
    const { serverHistory } = this.source;
    let base = ack;
    let wasFull = false;
    for (let sent = 0; sent < MAX_FRAME_PACKETS; sent++) {
      if (base === serverHistory.state.tick || !this.#bucket.isOpen(now)) return;
      // [links.sending]
      if (!wasFull && !this.link.pacing.maySend("state")) return;
      const packet = packFrames(serverHistory, base);
      if (packet === null && sent === 0) this.#beginWhole(serverHistory.state, now);
      if (packet === null) return;
      this.#bucket.take(this.link.send(packet));
      base = addTicks(base, packet.count);
      wasFull = packet.count === MAX_FRAMES_PER_PACKET;
    }
  }
}

/** Null if the frame after `base` is no longer kept, or is too large for a packet. [net.frames] */
function packFrames(serverHistory: ServerHistory, base: number): Packet<"frames"> | null {
  const run = serverHistory.framesAfter(base, MAX_FRAMES_PER_PACKET);
  if (run === null) return null;
  const { layout, revision } = serverHistory;
  const count = countFramesThatFit(layout, run.held, run.frames, MAX_FRAME_BYTES, revision);
  if (count === 0) return null;
  const bytes = writeFrames(layout, run.held, run.frames.slice(0, count), revision);
  return { kind: "frames", base: shorten(base), count, bytes };
}
