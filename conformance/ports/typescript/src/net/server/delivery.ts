import { itemAt } from "../../lists.js";
import { elapsed, SECOND } from "../../rollback/ticks.js";
import type { Bucket } from "../../tuning/bucket.js";
import { ASSUMED_RTT, Transfer } from "../../tuning/transfer.js";
import { encodePacket } from "../../wire/packet-bytes.js";
import type { Packet } from "../../wire/packet.js";
import type { Link } from "../link.js";

const PATIENCE = 10 * SECOND;

/** A snapshot whose pieces are sent again until the peer has them all. [net.whole] */
export class Delivery {
  readonly tick: number;
  readonly age: number;
  readonly #transfer: Transfer;
  #lastNewPiece: number;

  constructor(
    private readonly pieces: readonly Packet<"snapshot">[],
    private readonly buckets: readonly Bucket[],
    now: number,
  ) {
    ({ tick: this.tick, age: this.age } = itemAt(pieces, 0));
    const sizeOf = (index: number): number => encodePacket(itemAt(pieces, index)).length;
    this.#transfer = new Transfer(pieces.length, sizeOf);
    this.#lastNewPiece = now;
  }

  get isWhole(): boolean {
    return this.age === 0;
  }

  get isComplete(): boolean {
    return this.#transfer.isComplete;
  }

  hasStalled(now: number): boolean {
    return elapsed(this.#lastNewPiece, now) >= PATIENCE;
  }

  noteProgress(progress: Packet<"progress">, now: number): void {
    if (progress.tick !== this.tick || progress.age !== this.age) return;
    if (this.#transfer.noteProgress(progress)) this.#lastNewPiece = now;
  }

  /** [tuning.pieces] */
  sendDue(link: Link, now: number): void {
    const rtt = link.meter.hasRoundTrip ? link.meter.rtt : ASSUMED_RTT;
    for (const index of this.#transfer.takeDue(now, rtt, this.buckets, link.pacing.pacer)) {
      link.send(itemAt(this.pieces, index));
    }
  }
}
