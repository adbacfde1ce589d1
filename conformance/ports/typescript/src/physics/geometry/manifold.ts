/** [physics.manifold] */

import { add, along, negate, type Vector } from "../../math/vector.js";

export interface ManifoldPoint {
  /** On the outline of shape a. */
  readonly onA: Vector;
  /** From there, along the normal, to shape b. */
  readonly gap: number;
  /** It recognises the point on the next tick. */
  readonly feature: number;
}

/** How two shapes face each other, whether or not they overlap. */
export interface Manifold {
  /** From a to b. */
  readonly normal: Vector;
  /** Negative if they overlap. */
  readonly separation: number;
  /** None, one or two. */
  readonly points: readonly ManifoldPoint[];
}

export function pointOnB({ onA, gap }: ManifoldPoint, normal: Vector): Vector {
  return add(onA, along(normal, gap));
}

/** The same manifold, as shape b sees it. */
export function flip({ normal, separation, points }: Manifold): Manifold {
  const flipped = points.map((point) => ({ ...point, onA: pointOnB(point, normal) }));
  return { normal: negate(normal), separation, points: flipped.reverse() };
}

/** Of at least one point. The first wins a tie. */
export function nearestPoint<Point extends ManifoldPoint>(points: readonly Point[]): Point {
  return points.reduce((nearest, point) => (point.gap < nearest.gap ? point : nearest));
}
