/** When a client gives up on a round trip that it cannot play with. [links.bounds] */

import { divNearest } from "../math/integer.js";
import { elapsed, MS, SECOND } from "../rollback/ticks.js";

const MAX_RTT = 2 * SECOND;
/** A streak is over once its condition has not held for this long. */
const STREAK_GAP = SECOND;

/** For how long a condition has kept holding at the pongs. */
class Streak {
  #run: { readonly began: number; readonly last: number } | null = null;

  constructor(private readonly limit: number) {}

  /** For each pong. It gives true if the condition holds, and has done so for the limit. */
  isTooLong(holds: boolean, now: number): boolean {
    if (this.#run !== null && elapsed(this.#run.last, now) >= STREAK_GAP) this.#run = null;
    if (!holds) return false;
    this.#run = { began: this.#run?.began ?? now, last: now };
    return elapsed(this.#run.began, now) >= this.limit;
  }
}

export class BoundsCheck {
  readonly #slow = new Streak(5 * SECOND);
  readonly #late = new Streak(10 * SECOND);

  /**
   * For each pong that matches. `isLate` says whether the client's `history` has made its inputs
   * late. If the client must end, this gives the explanation for the player.
   */
  check(rtt: number, isLate: boolean, now: number): string | null {
    const trip = `The round trip is ${String(divNearest(rtt, MS))} ms`;
    if (this.#slow.isTooLong(rtt > MAX_RTT, now)) {
      return `${trip}, and the limit is ${String(MAX_RTT / MS)} ms. Try a nearer server.`;
    }
    if (this.#late.isTooLong(isLate, now)) {
      return `${trip}, which is more than the game's history can predict. Try a nearer server.`;
    }
    return null;
  }
}
