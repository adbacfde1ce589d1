import { pushBounded } from "../lists.js";
import { clamp, divFloor } from "../math/integer.js";
import { elapsed, MS, SECOND } from "../rollback/ticks.js";
import { shortDistance, shorten } from "../wire/short-ticks.js";
import { ageOf } from "./age.js";
import type { Confirmation } from "./confirmation.js";
import { ARRIVAL_UNIT, NO_REPORT, type Report, type Stamp } from "./stamp.js";

const MAX_UNCONFIRMED = 256;

type SentStamp = Pick<Confirmation, "sent" | "bytes" | "packets"> & { readonly number: number };

/** It counts a pacer's traffic, and writes and reads the stamps. [links.stamps] */
export class StampLog {
  #bytes = 0;
  #packets = 0;
  #received = 0;
  #last: SentStamp | null = null;
  /** In the order in which they were sent. */
  readonly #unconfirmed: SentStamp[] = [];
  #newest: { number: number; time: number; received: number } | null = null;

  /** When the oldest unconfirmed stamp was sent. [links.reports] */
  get waitingSince(): number | null {
    return this.#unconfirmed[0]?.sent ?? null;
  }

  /** Whether `period` has passed since the last stamp, or there has been none. */
  isDue(period: number, now: number): boolean {
    return this.#last === null || ageOf(this.#last.sent, now) >= period;
  }

  countSent(cost: number): void {
    this.#bytes = (this.#bytes + cost) >>> 0;
    this.#packets = (this.#packets + 1) >>> 0;
  }

  /** [links.reports] */
  countReceived(cost: number): void {
    this.#received = (this.#received + cost) >>> 0;
  }

  /** The stamp for the packet that has just been counted. */
  write(now: number): Stamp {
    const number = this.#last === null ? 0 : shorten(this.#last.number + 1);
    this.#last = { number, sent: now, bytes: this.#bytes, packets: this.#packets };
    pushBounded(this.#unconfirmed, this.#last, MAX_UNCONFIRMED);
    return { number, ...this.#report(now) };
  }

  /** For the packet that has just been counted. Null if it confirms nothing. [links.reports] */
  read({ number, heard, held, arrived, received }: Stamp, time: number): Confirmation | null {
    if (this.#newest === null || shortDistance(this.#newest.number, number) > 0) {
      this.#newest = { number, time, received: this.#received };
    }
    if (held === NO_REPORT) return null;
    const index = this.#unconfirmed.findIndex((stamp) => stamp.number === heard);
    const confirmed = this.#unconfirmed.splice(0, index + 1).at(-1);
    if (confirmed === undefined) return null;
    const { sent, bytes, packets } = confirmed;
    const rtt = clamp(elapsed(sent, time) - held * MS, 0, 10 * SECOND);
    return { time, sent, bytes, packets, arrived, received, rtt };
  }

  #report(now: number): Report {
    const newest = this.#newest;
    const held = newest === null ? NO_REPORT : divFloor(ageOf(newest.time, now), MS);
    if (newest === null || held >= NO_REPORT) {
      return { heard: 0, held: NO_REPORT, arrived: 0, received: 0 };
    }
    const arrived = shorten(divFloor(newest.time, ARRIVAL_UNIT));
    return { heard: newest.number, held, arrived, received: newest.received };
  }
}
