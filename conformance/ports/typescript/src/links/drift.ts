/** How much faster than the client's clock the server runs its ticks. [links.drift] */

import { itemAt, pushBounded, times } from "../lists.js";
import { clampAbs, divFloor, divNearest } from "../math/integer.js";
import { elapsed, MS, SECOND, ticksBetween } from "../rollback/ticks.js";
import { span } from "../tuning/place.js";

const MIN_GAP = 60 * MS;
const MAX_GAP = 2 * SECOND;
const MAX_STEPS = 48;
const GROUPS = 4;
const MIN_GROUP_STEPS = 3;
const MAX_DRIFT = 400;

/** The client's time between two measurements, and what the server gained on it, in 256ths. */
interface Step {
  readonly elapsed: number;
  readonly gain: number;
}

export class DriftTracker {
  /** In thousandths. It is 0 unless the trend is clear. */
  drift = 0;
  readonly #steps: Step[] = [];
  #last: { readonly sent: number; readonly place: number } | null = null;

  constructor(private readonly tickRate: number) {}

  track(sent: number, place: number, isCongested: boolean): void {
    const last = this.#last;
    const gap = last === null ? Infinity : elapsed(last.sent, sent);
    if (gap < MIN_GAP) return;
    this.#last = { sent, place };
    if (last === null || gap > MAX_GAP || isCongested) return;
    const passed = span(gap, this.tickRate);
    const gain = ticksBetween(last.place, place) - passed;
    if (Math.abs(gain) > passed + span(100 * MS, this.tickRate)) return;
    pushBounded(this.#steps, { elapsed: passed, gain }, MAX_STEPS);
    this.drift = trendOf(this.#steps);
  }
}

/** The median of the slopes between four groups of steps, if the three slopes agree. */
function trendOf(all: readonly Step[]): number {
  const size = divFloor(all.length, GROUPS);
  if (size < MIN_GROUP_STEPS) return 0;
  const steps = all.slice(-GROUPS * size);
  const gains = steps.map(({ gain }) => gain);
  const rises = risesOf(gains, size);
  const runs = risesOf(
    steps.map((step) => step.elapsed),
    size,
  );
  const movement = sum(gains.map(Math.abs));
  const isClear = (sign: number): boolean => rises.every((rise) => 8 * sign * rise > movement);
  if (!isClear(1) && !isClear(-1)) return 0;
  const slopes = rises.map((rise, index) => divNearest(1000 * rise, itemAt(runs, index)));
  slopes.sort((a, b) => a - b);
  return clampAbs(itemAt(slopes, 1), MAX_DRIFT);
}

/** By how much the sum of the running totals grows from each group to the next. */
function risesOf(values: readonly number[], size: number): number[] {
  let total = 0;
  const totals = values.map((value) => (total += value));
  const groupSum = (group: number): number => sum(totals.slice(group * size, (group + 1) * size));
  return times(GROUPS - 1, (group) => groupSum(group + 1) - groupSum(group));
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
