import { clampAbs, divFloor, divNearest } from "../../math/integer.js";
import { addTicks, elapsed, MS, ticksBetween } from "../../rollback/ticks.js";
import { placeOf, span, TICK_PARTS } from "../../tuning/place.js";

/** The interpolation clock: the subtick time at which a client draws. [rooms.playhead] */
export class Playhead {
  /** The subtick time of the newest state, smoothed, as of the time `#anchor`. */
  #estimate = 0;
  #anchor = 0;
  #spread = 0;
  /** The usual distance between two states. */
  #gap: number;
  #lastTick: number | null = null;
  #place = 0;
  #advancedAt: number | null = null;

  constructor(private readonly rate: number) {
    this.#gap = this.#span(50 * MS);
  }

  /** How far behind the newest state it draws, in 1/256 of a tick. */
  get delay(): number {
    return this.#gap + 3 * this.#spread + 64;
  }

  /** For each newer state, with the time at which the client found it. */
  noteTick(tick: number, now: number): void {
    if (this.#lastTick === null) this.#estimate = placeOf(tick, 0);
    else this.#measure(tick, ticksBetween(this.#lastTick, tick), now);
    this.#lastTick = tick;
    this.#anchor = now;
  }

  /** It gives the subtick time to draw. It must have been given a tick. */
  advance(now: number): number {
    const passed = this.#span(elapsed(this.#advancedAt ?? now, now));
    const target = addTicks(this.#estimateAt(now), -this.delay);
    const error = ticksBetween(addTicks(this.#place, passed), target);
    const jumps = this.#advancedAt === null || Math.abs(error) > this.#span(250 * MS);
    const step = passed + clampAbs(error, divFloor(passed, 8));
    this.#place = jumps ? target : addTicks(this.#place, step);
    this.#advancedAt = now;
    return this.#place;
  }

  #measure(tick: number, ticksSinceLast: number, now: number): void {
    const expected = this.#estimateAt(now);
    const miss = ticksBetween(expected, placeOf(tick, 0));
    if (Math.abs(miss) > this.#span(500 * MS)) {
      this.#estimate = placeOf(tick, 0);
      return;
    }
    const step = Math.min(TICK_PARTS * ticksSinceLast, this.#span(250 * MS));
    this.#estimate = addTicks(expected, divNearest(miss, 16));
    this.#spread += divNearest(Math.abs(miss) - this.#spread, 16);
    this.#gap += divFloor(step - this.#gap, step > this.#gap ? 2 : 32);
  }

  #estimateAt(now: number): number {
    return addTicks(this.#estimate, this.#span(ticksBetween(this.#anchor, now)));
  }

  #span(duration: number): number {
    return span(duration, this.rate);
  }
}
