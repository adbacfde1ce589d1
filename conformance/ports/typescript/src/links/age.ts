/** How long a timer has run. It may be more than 2^31 µs, which `elapsed` would take for negative. [links.pacing] */
export function ageOf(since: number, now: number): number {
  return (now - since) >>> 0;
}
