import type { Pacer } from "../../links/pacer.js";
import { clamp } from "../../math/integer.js";
import { addTicks, elapsed, MS, ticksBetween } from "../../rollback/ticks.js";
import { encode, sized, uint16 } from "../../world/bytes.js";
import { MAX_STREAM_BYTES, type RoomPacket } from "./packets.js";

/** How many bytes may be in transit. */
export const STREAM_WINDOW = 32_768;
const MAX_BACKLOG = 256 * 1024;
const RESEND_PERIOD = 250 * MS;
/** With a pacer, it starts again after this long even if it has not sent everything yet. */
const MAX_RESEND_PERIOD = 2000 * MS;

/** The sending end of a stream of letters. [rooms.stream] */
export class StreamSender {
  /** How many bytes have been acknowledged. It does not wrap. */
  acknowledged = 0;
  /** The bytes after those. */
  readonly #waiting: number[] = [];
  /** How many of the waiting bytes have been sent. */
  #sent = 0;
  /** When it last sent from the first waiting byte on. */
  #restartedAt = 0;
  /** With a pacer: how many of the waiting bytes it has sent since then. */
  #cursor = 0;

  /** How many bytes wait for a receipt, whether they have been sent or not. */
  get backlog(): number {
    return this.#waiting.length;
  }

  /** If so, a server drops the peer, and a client refuses to send more. */
  get isFull(): boolean {
    return this.backlog >= MAX_BACKLOG;
  }

  queue(letter: Uint8Array): void {
    this.#waiting.push(...encode(sized(uint16), letter));
  }

  noteReceipt(have: number): void {
    const count = clamp(ticksBetween(this.#offsetOf(0), have), 0, this.#sent);
    this.#waiting.splice(0, count);
    this.#sent -= count;
    this.acknowledged += count;
    this.#cursor = Math.max(this.#cursor - count, 0);
  }

  /** The new bytes. From time to time, the unacknowledged bytes before them too. */
  takeDue(now: number): RoomPacket<"stream">[] {
    const restarts = this.#sent === 0 || elapsed(this.#restartedAt, now) >= RESEND_PERIOD;
    if (restarts) this.#restartedAt = now;
    const end = Math.min(this.#waiting.length, STREAM_WINDOW);
    const packets: RoomPacket<"stream">[] = [];
    for (let start = restarts ? 0 : this.#sent; start < end; start += MAX_STREAM_BYTES) {
      const bytes = this.#waiting.slice(start, Math.min(start + MAX_STREAM_BYTES, end));
      packets.push({
        kind: "stream",
        offset: this.#offsetOf(start),
        bytes: Uint8Array.from(bytes),
      });
    }
    this.#sent = end;
    return packets;
  }

  /**
   * As `takeDue`, but only while the pacer allows. Send each packet before asking for the next.
   * [links.sending]
   */
  *takePaced(now: number, pacer: Pacer): Generator<RoomPacket<"stream">> {
    const limit = Math.min(this.backlog, STREAM_WINDOW);
    const period = this.#cursor === limit ? RESEND_PERIOD : MAX_RESEND_PERIOD;
    if (this.#sent < 1 || period <= elapsed(this.#restartedAt, now)) {
      this.#restartedAt = now;
      this.#cursor = 0;
    }
    while (this.#cursor < limit && pacer.maySend("bulk")) {
      const from = this.#cursor;
      this.#cursor = Math.min(from + pacer.piece, limit);
      this.#sent = Math.max(this.#sent, this.#cursor);
      const piece = Uint8Array.from(this.#waiting.slice(from, this.#cursor));
      yield { kind: "stream", offset: this.#offsetOf(from), bytes: piece };
    }
  }

  #offsetOf(index: number): number {
    return addTicks(this.acknowledged, index);
  }
}
