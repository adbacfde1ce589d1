import { countFramesThatFit, writeFrames } from "../../rollback/frame-bits.js";
import { StateRegistry } from "../../rollback/state-registry.js";
import { addTicks, isAfter, SECOND, ticksBetween } from "../../rollback/ticks.js";
import { Bucket, PEER_BANDWIDTH } from "../../tuning/bucket.js";
import { MAX_UNREPEATED_PIECES } from "../../tuning/transfer.js";
import { MAX_PACKET_BYTES, shorten, type Packet, type Replication } from "../../wire/packet.js";
import { cutIntoPieces } from "../../wire/pieces.js";
import { writeSnapshot } from "../../wire/snapshot.js";
import { hashState } from "../../world/encoding.js";
import type { State } from "../../world/state.js";
import { BASELINE_COUNT, HASH_INTERVAL, type Link } from "../link.js";
import { Repeater } from "../repeater.js";
import type { Chronicle } from "./chronicle.js";
import { Delivery } from "./delivery.js";

/** What the feeds of all peers have in common. */
export interface Source {
  readonly replication: Replication;
  readonly interval: number;
  readonly chronicle: Chronicle;
  /** Whole snapshots draw on it, as well as on the peer's own bucket. */
  readonly sharedBucket: Bucket;
}

const MAX_AGE = 65535;
const MAX_FRAMES_PER_PACKET = 255;
const MAX_FRAME_PACKETS = 4;
/** What a `frames` packet has left after its kind, base and count. */
const MAX_FRAME_BYTES = MAX_PACKET_BYTES - 4;

/** It keeps one seated peer up to date with the match. */
export class Feed {
  readonly #bucket: Bucket;
  /** The snapshots since the last whole one, that one included. */
  readonly #sent = new StateRegistry(BASELINE_COUNT);
  readonly #resyncs = new Repeater(SECOND);
  #delivery: Delivery | null = null;
  #wholeTick: number;
  #ack: number;
  #baseline: State;
  /** A request for a whole snapshot, with the state that it names if that was still kept. */
  #resync: { readonly state: State | undefined } | null = null;

  /** It begins with a whole snapshot of the latest tick. */
  constructor(
    private readonly source: Source,
    private readonly link: Link,
    now: number,
  ) {
    const { state } = source.chronicle;
    this.#bucket = new Bucket(PEER_BANDWIDTH, now);
    this.#wholeTick = this.#ack = state.tick;
    this.#baseline = state;
    this.#beginWhole(state, now);
  }

  hasStalled(now: number): boolean {
    return this.#delivery?.hasStalled(now) ?? false;
  }

  /** [net.inputs] [net.state] */
  acknowledge(tick: number): void {
    if (this.#delivery?.isWhole || isAfter(this.#wholeTick, tick)) return;
    this.#ack = tick;
    this.#baseline = this.#sent.find(tick) ?? this.#baseline;
    if (this.#delivery?.tick === tick) this.#delivery = null;
  }

  /** [net.whole] */
  noteProgress(progress: Packet<"progress">, now: number): void {
    this.#delivery?.noteProgress(progress, now);
    if (this.#delivery?.isComplete) this.#delivery = null;
  }

  /** [net.resync] */
  requestResync(tick: number): void {
    if (this.#delivery?.isWhole || !isAfter(tick, this.#wholeTick)) return;
    this.#resync = {
      state: this.#sent.find(tick) ?? this.source.chronicle.hashedStates.find(tick),
    };
  }

  /** Sends whatever the latest tick calls for. */
  afterTick(now: number): void {
    if (this.#resyncs.isDue(now) && this.#resync !== null) {
      this.#resyncs.fire(now);
      this.#beginWhole(this.#resync.state ?? this.source.chronicle.state, now);
    }
    if (this.#delivery === null) this.#replicate(now);
    this.#delivery?.sendDue(this.link, now);
  }

  /** Its tick is the peer's `ack` from now on, since nothing else is sent until it has come. */
  #beginWhole(state: State, now: number): void {
    const pieces = cutIntoPieces(state.tick, 0, writeSnapshot(null, { state, effects: [] }));
    this.#delivery = new Delivery(pieces, [this.#bucket, this.source.sharedBucket], now);
    this.#wholeTick = this.#ack = state.tick;
    this.#baseline = state;
    this.#resync = null;
    this.#sent.clear();
    this.#sent.keep(state);
  }

  #replicate(now: number): void {
    const { replication, interval, chronicle } = this.source;
    const { tick } = chronicle.state;
    if (tick % interval === 0) {
      if (replication === "state") this.#sendSnapshot(now);
      else this.#sendFrames(now);
    }
    if (replication === "inputs" && tick % HASH_INTERVAL === 0 && this.#delivery === null) {
      this.link.send({ kind: "hash", tick, hash: hashState(chronicle.state) });
    }
  }

  /** [net.state] [tuning.pieces] */
  #sendSnapshot(now: number): void {
    const { chronicle } = this.source;
    const { state } = chronicle;
    const age = ticksBetween(this.#baseline.tick, state.tick);
    if (age > MAX_AGE) {
      this.#beginWhole(state, now);
    } else if (this.#bucket.isOpen(now)) {
      const effects = chronicle.effectsAfter(this.#baseline.tick);
      this.#sent.keep(state);
      this.#sendPieces(
        cutIntoPieces(state.tick, age, writeSnapshot(this.#baseline, { state, effects })),
        now,
      );
    }
  }

  #sendPieces(pieces: readonly Packet<"snapshot">[], now: number): void {
    if (pieces.length > MAX_UNREPEATED_PIECES) {
      this.#delivery = new Delivery(pieces, [this.#bucket], now);
    } else {
      for (const piece of pieces) this.#bucket.take(this.link.send(piece));
    }
  }

  /** A frame is sent again and again, until it is acknowledged. [net.frames] */
  #sendFrames(now: number): void {
    const { chronicle } = this.source;
    let base = this.#ack;
    for (let sent = 0; sent < MAX_FRAME_PACKETS && base !== chronicle.state.tick; sent++) {
      const packet = packFrames(chronicle, base);
      if (packet === null && sent === 0) this.#beginWhole(chronicle.state, now);
      if (packet === null || !this.#bucket.isOpen(now)) return;
      this.#bucket.take(this.link.send(packet));
      base = addTicks(base, packet.count);
    }
  }
}

/** Null if the frame after `base` is no longer kept, or is too large for a packet. */
function packFrames(chronicle: Chronicle, base: number): Packet<"frames"> | null {
  const run = chronicle.framesAfter(base, MAX_FRAMES_PER_PACKET);
  if (run === null) return null;
  const count = countFramesThatFit(chronicle.layout, run.held, run.frames, MAX_FRAME_BYTES);
  if (count === 0) return null;
  const bytes = writeFrames(chronicle.layout, run.held, run.frames.slice(0, count));
  return { kind: "frames", base: shorten(base), count, bytes };
}
