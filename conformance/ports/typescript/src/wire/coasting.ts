/** Where a body is expected to be, so that one in free flight costs nothing. [wire.coasting] */

import { itemAt } from "../lists.js";
import { divTrunc } from "../math/integer.js";
import { turnPerTick } from "../physics/speed.js";
import type { WordPredictor, Words } from "./words.js";

/** A body's often words are two of velocity, spin, two of position, angle and idle. */
const SPEED_WORDS = 3;
const ANGLE_WORD = 5;
const IDLE_WORD = 6;

/** `phase` and `rate` are the baseline's. */
export function coasting(phase: number, rate: number, age: number): (old: Words) => WordPredictor {
  return ({ often }) =>
    (earlier) => {
      const index = earlier.length;
      const old = itemAt(often, index);
      if (index < SPEED_WORDS || index === IDLE_WORD) return old;

      const speedWord = index - SPEED_WORDS;
      const mean = divTrunc((itemAt(often, speedWord) | 0) + (itemAt(earlier, speedWord) | 0), 2);
      // The whole turn can pass 2^53, but only its low 32 bits matter.
      const change =
        index === ANGLE_WORD
          ? Math.imul(age, turnPerTick(mean, rate))
          : divTrunc(mean * (phase + age), rate) - divTrunc(mean * phase, rate);
      return (old + change) >>> 0;
    };
}
