/** The order in which requests are executed, and how each is executed only once. [rooms.turns] */

import { pushBounded } from "../../lists.js";
import { xxhash32 } from "../../math/hash.js";
import { encode, struct, uint32, uint8 } from "../../world/bytes.js";
import { MAX_ANSWERS, type Answer, type Letter } from "../protocol/letters.js";
import type { Result, Step } from "./step.js";

const REMEMBERED_ANSWERS = 64;

const turnKey = struct({ tick: uint32, seat: uint8 });

/** Negative if seat `a` goes first on that tick. */
export function compareTurns(tick: number, a: number, b: number): number {
  const rank = (seat: number): number => xxhash32(encode(turnKey, { tick, seat }));
  return rank(a) - rank(b) || a - b;
}

/** One member's requests. It outlasts the member's connections. */
export class RequestQueue {
  readonly #waiting: Letter<"request">[] = [];
  readonly #answered: Answer[] = [];

  /** The number of the last request that was executed. */
  get lastNumber(): number {
    return this.#answered.at(-1)?.number ?? 0;
  }

  get isEmpty(): boolean {
    return this.#waiting.length === 0;
  }

  add(request: Letter<"request">): void {
    this.#waiting.push(request);
  }

  takeTurn(execute: (steps: readonly Step[]) => Result): Answer[] {
    return this.#waiting.splice(0, MAX_ANSWERS).map(({ number, steps }) => {
      if (number <= this.lastNumber) return this.#recall(number);
      const answer = { number, ...execute(steps) };
      pushBounded(this.#answered, answer, REMEMBERED_ANSWERS);
      return answer;
    });
  }

  #recall(number: number): Answer {
    const known = this.#answered.find((answer) => answer.number === number);
    return known ?? { number, outcome: "invalid", step: 0 };
  }
}
