import { elapsed } from "../rollback/ticks.js";

/** For something that is done at once, and then at most once in a period. */
export class ResendTimer {
  #last: number | null = null;

  /** In microseconds. */
  constructor(public period: number) {}

  /** It must be asked more often than the time wraps. */
  isDue(now: number): boolean {
    if (this.#last !== null && elapsed(this.#last, now) >= this.period) this.#last = null;
    return this.#last === null;
  }

  /** If it is due, it counts as done. */
  fire(now: number): boolean {
    if (!this.isDue(now)) return false;
    this.#last = now;
    return true;
  }
}
