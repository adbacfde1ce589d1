/** A *place* is a moment on the line of ticks, in 256ths of a tick. It wraps as a tick does. */

import { ONE } from "../math/fixed.js";
import { divFloor, divNearest } from "../math/integer.js";
import { SECOND } from "../rollback/ticks.js";

export const TICK_PARTS = 256;

export function placeOf(tick: number, part: number): number {
  return (TICK_PARTS * tick + part) >>> 0;
}

/** From a clock's Q20 fraction. */
export function partOf(fraction: number): number {
  return divFloor(fraction * TICK_PARTS, ONE);
}

/** A number of microseconds, as a distance between places. */
export function span(duration: number, rate: number): number {
  return divNearest(duration * rate * TICK_PARTS, SECOND);
}
