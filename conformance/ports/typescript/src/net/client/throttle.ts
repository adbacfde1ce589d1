import { elapsed, SECOND } from "../../rollback/ticks.js";

/** One short of 500, which leaves room for the goodbye. [net.silence] */
const MAX_PACKETS_PER_SECOND = 499;

/** It keeps a client within its limit, however many pings and pieces it has to answer. */
export class Throttle {
  /** When each packet of the last second was sent. */
  readonly #recent: number[] = [];

  /** If a packet may be sent, it is counted. */
  admit(now: number): boolean {
    while (elapsed(this.#recent[0] ?? now, now) > SECOND) this.#recent.shift();
    if (this.#recent.length >= MAX_PACKETS_PER_SECOND) return false;
    this.#recent.push(now);
    return true;
  }
}
