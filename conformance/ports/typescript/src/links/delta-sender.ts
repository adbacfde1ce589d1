import { divFloor } from "../math/integer.js";
import type { Link } from "../net/link.js";
import type { Bucket } from "../tuning/bucket.js";
import type { Packet } from "../wire/packet.js";
import { ageOf } from "./age.js";

/** With at most this many snapshots a round trip, an `ack` returns before its own is forgotten. */
const SNAPSHOTS_PER_TRIP = 56;

/** It paces one peer's delta snapshots, each of which may take several ticks. [links.sending] */
export class DeltaSender {
  /** The fragments that remain of the snapshot that has begun. */
  #unsent: Packet<"snapshot">[] = [];
  #beganAt: number | null = null;

  constructor(
    private readonly link: Link,
    private readonly bucket: Bucket,
  ) {}

  mayBegin(now: number): boolean {
    const wait = divFloor(this.link.meter.rtt, SNAPSHOTS_PER_TRIP);
    const hasWaited = this.#beganAt === null || ageOf(this.#beganAt, now) >= wait;
    return this.#unsent.length === 0 && this.link.pacing.maySend("state") && hasWaited;
  }

  /** For every delta snapshot, even one that is sent as a transfer. */
  noteBeginning(now: number): void {
    this.#beganAt = now;
  }

  send(pieces: readonly Packet<"snapshot">[], now: number): void {
    this.#unsent = [...pieces];
    this.sendRest(now);
  }

  /** The bucket need not be open, but it is refilled up to now before it is charged. */
  sendRest(now: number): void {
    this.bucket.isOpen(now);
    while (this.link.pacing.maySend("state")) {
      const piece = this.#unsent.shift();
      if (piece === undefined) return;
      this.bucket.take(this.link.send(piece));
    }
  }

  abandon(): void {
    this.#unsent = [];
  }
}
