/** How many messages and letters a client may send. [rooms.rates] */

import { itemAt } from "../../lists.js";
import { elapsed, SECOND } from "../../rollback/ticks.js";
import type { Declarations } from "../declarations.js";

const OTHER_LETTERS_PER_SECOND = 30;

interface Allowance {
  readonly perSecond: number;
  /** In millionths, so that each microsecond adds a whole number. */
  level: number;
}

/** One allowance for each message, and one for all other letters. They begin full. */
export class Allowances {
  readonly #messages: readonly Allowance[];
  readonly #others: Allowance;
  #filledAt: number;

  /** Each holds what it gains in `seconds`: 1 on a client, and 2 on a server. */
  constructor(
    room: Declarations,
    private readonly seconds: number,
    now: number,
  ) {
    const full = (perSecond: number): Allowance => ({
      perSecond,
      level: perSecond * seconds * SECOND,
    });
    this.#messages = room.messages.map(({ perSecond }) => full(perSecond));
    this.#others = full(OTHER_LETTERS_PER_SECOND);
    this.#filledAt = now;
  }

  /** It must be called more often than the time wraps. */
  refill(now: number): void {
    for (const allowance of [...this.#messages, this.#others]) {
      const { perSecond, level } = allowance;
      const gained = perSecond * elapsed(this.#filledAt, now);
      allowance.level = Math.min(level + gained, perSecond * this.seconds * SECOND);
    }
    this.#filledAt = now;
  }

  /** Takes 1, unless too little is left. `message` is null for any other letter. */
  take(message: number | null, now: number): boolean {
    this.refill(now);
    const allowance = message === null ? this.#others : itemAt(this.#messages, message);
    if (allowance.level < SECOND) return false;
    allowance.level -= SECOND;
    return true;
  }
}
