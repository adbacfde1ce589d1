/** Ticks and times are uint32 that wrap, so are never compared with `<`. [rollback.tick-order] */

/** Positive if `to` is the later. */
export function ticksBetween(from: number, to: number): number {
  return (to - from) | 0;
}

export function isAfter(tick: number, other: number): boolean {
  return ticksBetween(other, tick) > 0;
}

export function addTicks(tick: number, count: number): number {
  return (tick + count) >>> 0;
}

/** A millisecond and a second, in the microseconds that times are counted in. */
export const MS = 1000;
export const SECOND = 1000 * MS;

/** Time never runs backward. [rollback.clock] */
export function elapsed(since: number, now: number): number {
  return Math.max(ticksBetween(since, now), 0);
}
