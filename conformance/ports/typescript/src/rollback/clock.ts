import { ONE } from "../math/fixed.js";
import { clamp, divFloor } from "../math/integer.js";
import { elapsed, SECOND } from "./ticks.js";

const NORMAL_PACE = 1000;
/** One tick, in the carry's unit of microseconds × rate × pace. */
const WHOLE_TICK = SECOND * NORMAL_PACE;

export interface Reading {
  /** How many ticks to run. */
  readonly due: number;
  /** How much of the next has passed, as a Q20 number. */
  readonly fraction: number;
}

/** It turns time into ticks, and rounds nothing away, so it never drifts. [rollback.clock] */
export class Clock {
  #last: number;
  #pace = NORMAL_PACE;
  #carry = 0;

  /** Ticks above `mostTicks` at once are dropped, not owed. */
  constructor(
    readonly rate: number,
    readonly mostTicks: number,
    now: number,
  ) {
    this.#last = now;
  }

  /** In thousandths. */
  setPace(pace: number): void {
    this.#pace = clamp(pace, 500, 2000);
  }

  /** What `advance` would say, without moving the clock. */
  peek(now: number): Reading {
    const carry = this.#carryAt(now);
    return {
      due: Math.min(divFloor(carry, WHOLE_TICK), this.mostTicks),
      fraction: divFloor((carry % WHOLE_TICK) * ONE, WHOLE_TICK),
    };
  }

  advance(now: number): Reading {
    const reading = this.peek(now);
    this.#carry = this.#carryAt(now) % WHOLE_TICK;
    this.#last = now;
    return reading;
  }

  #carryAt(now: number): number {
    return this.#carry + elapsed(this.#last, now) * this.rate * this.#pace;
  }
}
