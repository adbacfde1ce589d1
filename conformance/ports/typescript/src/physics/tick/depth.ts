/** How far into each other a pair's sweeps may go. */

import { clamp, divTrunc } from "../../math/integer.js";
import { swing } from "../geometry/figure.js";
import type { SweepPlan } from "../geometry/sweep.js";
import { innerRadius } from "../shape.js";
import type { PiecePair } from "./pairs.js";
import type { Tick } from "./tick.js";

const USUAL_LIMIT = 1000;

/**
 * How deep a pair may overlap before one could come out on the far side.
 * [physics.sweep] [shapes.depth-limit]
 */
export function depthLimit({ revision }: Tick, { a, b }: PiecePair): number {
  const thinnest = Math.min(
    innerRadius(b.shape),
    a.actor.isDynamic ? innerRadius(a.shape) : Infinity,
  );
  const least = revision === 1 ? USUAL_LIMIT : clamp(divTrunc(3 * thinnest, 4), 250, USUAL_LIMIT);
  const limit = Math.max(divTrunc(thinnest, 2), least);
  return a.oneWay || b.oneWay ? Math.min(limit, USUAL_LIMIT) : limit;
}

/** [physics.guard] */
export function isTooDeep(tick: Tick, pair: PiecePair, depth: number): boolean {
  const limit = depthLimit(tick, pair);
  return depth > limit + divTrunc(limit, 4);
}

/** The sweep that finds when a pair first touches. [physics.sweep] */
export function touchPlan(tick: Tick, pair: PiecePair): SweepPlan {
  const stride = divTrunc(swing(pair.a) + swing(pair.b), 64);
  return { aim: 8, stride: clamp(stride, 4, divTrunc(depthLimit(tick, pair), 4)), limit: 4 };
}
