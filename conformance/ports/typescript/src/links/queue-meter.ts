import { clamp, clampAbs, divNearest } from "../math/integer.js";
import { MS, SECOND } from "../rollback/ticks.js";
import { ageOf } from "./age.js";
import { arriving, sending, type Confirmation, type Interval } from "./confirmation.js";

/** Round trips are long if they are this much above `base` and the threshold. */
const LONG_MARGIN = 200 * MS;
/** After long trips for this long, all of their excess counts as a queue. */
const LONG_TIME = 4 * SECOND;
const MAX_ZIGZAG = 100 * MS;

/** It estimates how long one side's packets wait on their way, in microseconds. [links.delay] */
export class QueueMeter {
  queue = 0;
  /** A measure of the jitter. */
  noise = 0;
  /** The round trip with empty queues. */
  #base = 0;
  /** By how much the one-way delay last changed. */
  #step = 0;
  #longSince: number | null = null;

  constructor(private readonly tolerance: number) {}

  get threshold(): number {
    return this.tolerance + 5 * this.noise;
  }

  get hasLongTrips(): boolean {
    return this.#longSince !== null;
  }

  /** Takes this round trip as one with empty queues. [links.queues] */
  rebase({ rtt }: Confirmation): void {
    this.#base = rtt;
    this.queue = 0;
  }

  /** For two confirmations in a row. */
  measure(interval: Interval): void {
    const { rtt, time } = interval.end;
    const before = this.#step;
    this.#step = clampAbs(arriving(interval) - sending(interval), 10 * SECOND);
    this.#base = Math.min(this.#base, rtt);
    const both = rtt - this.#base;
    this.queue = clamp(this.queue + this.#step, 0, both);

    // Clocks that drift apart can hide a queue from the steps, but not from the round trip.
    this.#longSince = both > this.threshold + LONG_MARGIN ? (this.#longSince ?? time) : null;
    if (this.#longSince !== null && ageOf(this.#longSince, time) >= LONG_TIME) this.queue = both;
    this.noise += divNearest(zigzag(before, this.#step) - this.noise, 16);
  }
}

function zigzag(before: number, step: number): number {
  if (before < 0 === step < 0) return 0;
  return Math.min(Math.abs(before), Math.abs(step), MAX_ZIGZAG);
}
