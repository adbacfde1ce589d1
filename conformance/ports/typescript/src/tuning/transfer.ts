import type { Pacer } from "../links/pacer.js";
import { divFloor } from "../math/integer.js";
import { elapsed, MS } from "../rollback/ticks.js";
import { PROGRESS_BITS } from "../wire/packet.js";
import { laterPieces, type Progress } from "../wire/pieces.js";
import type { Bucket } from "./bucket.js";

/** A snapshot with no more pieces, unless it is whole, is sent just once. */
export const MAX_UNREPEATED_PIECES = 8;
/** For a peer whose round trip has not been measured. */
export const ASSUMED_RTT = 250 * MS;

/** Which pieces of a snapshot to send, until the peer has them all. [tuning.pieces] */
export class Transfer {
  readonly #arrived = new Set<number>();
  readonly #sentAt = new Map<number, number>();
  /** The highest `have` so far. */
  #have = 0;

  /** `sizeOf` gives what a piece takes from a bucket. */
  constructor(
    private readonly count: number,
    private readonly sizeOf: (index: number) => number,
  ) {}

  get isComplete(): boolean {
    return this.#have === this.count;
  }

  /** It says whether the peer has a piece that it was not known to have. */
  noteProgress(progress: Progress): boolean {
    const known = this.#arrived.size;
    while (this.#have < Math.min(progress.have, this.count)) this.#arrived.add(this.#have++);
    for (const index of laterPieces(progress)) {
      if (index < this.count) this.#arrived.add(index);
    }
    return this.#arrived.size > known;
  }

  /**
   * The indexes of the pieces to send now. Each is taken from every bucket. Send each before
   * asking for the next, so that the pacer has counted it. [links.sending]
   */
  *takeDue(
    now: number,
    rtt: number,
    buckets: readonly Bucket[],
    pacer: Pacer | null = null,
  ): Generator<number> {
    // So little is cheaper to repeat than to wait for.
    let wait = 30 * MS + (this.count <= 2 ? 0 : rtt + divFloor(rtt, 4));
    if (pacer !== null && this.count < 3) wait += divFloor(rtt, 2);
    const last = Math.min(this.#have + PROGRESS_BITS, this.count - 1);
    for (let index = this.#have; index <= last; index++) {
      if (!buckets.every((bucket) => bucket.isOpen(now))) break;
      if (pacer?.maySend("state") === false) break;
      const sentAt = this.#sentAt.get(index);
      if (this.#arrived.has(index) || (sentAt !== undefined && elapsed(sentAt, now) < wait))
        continue;
      for (const bucket of buckets) bucket.take(this.sizeOf(index));
      this.#sentAt.set(index, now);
      yield index;
    }
  }
}
