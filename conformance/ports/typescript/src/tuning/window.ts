import { clamp } from "../math/integer.js";
import { addTicks, elapsed, isAfter, MS, ticksBetween } from "../rollback/ticks.js";
import { MAX_INPUTS_PER_PACKET } from "../wire/packet.js";

/** The `count` ticks that end with `last`. */
export interface TickRun {
  readonly last: number;
  readonly count: number;
}

/** Which inputs to send, and when. Each is repeated until the server has it. [tuning.redundancy] */
export class InputWindow {
  /** The last tick that has been sampled. */
  last: number | null = null;
  /** When the last packet was sent. */
  sentAt: number | null = null;
  /** How many ticks up to `last` were sampled with no gap. */
  #unbroken = 0;
  #acknowledged: number | null = null;
  #hasNews = false;

  noteSample(tick: number): void {
    const follows = this.last !== null && tick === addTicks(this.last, 1);
    this.#unbroken = follows ? Math.min(this.#unbroken + 1, MAX_INPUTS_PER_PACKET) : 1;
    this.last = tick;
    this.#hasNews = true;
  }

  /** The server needs no input up to this tick. */
  acknowledge(tick: number): void {
    if (this.#acknowledged === null || isAfter(tick, this.#acknowledged)) this.#acknowledged = tick;
  }

  /** The ticks for a packet, if one is due and `maySend` agrees. It then counts as sent. */
  takeDue(now: number, maySend = (): boolean => true): TickRun | null {
    const wait = this.#hasNews ? 8 * MS : 25 * MS;
    if (this.sentAt !== null && elapsed(this.sentAt, now) < wait) return null;
    if (!maySend()) return null;
    this.sentAt = now;
    this.#hasNews = false;
    const last = this.last ?? 0;
    const needed = this.#acknowledged === null ? Infinity : ticksBetween(this.#acknowledged, last);
    return { last, count: clamp(needed, 0, this.#unbroken) };
  }
}
