/** [physics.bounds] */

import { vector, X_AXIS, Y_AXIS, type Vector } from "../../math/vector.js";
import { outerRadius } from "../shape.js";
import { extent, figureOf, place, swing, type Figure, type Pose } from "./figure.js";

/** An upright rectangle, edges included. */
export interface Bounds {
  readonly low: Vector;
  readonly high: Vector;
}

/** Bodies that are about to touch, or resting just apart, are still found. */
export const BOUNDS_MARGIN = 500;

export function sweptBounds(figure: Figure, margin = 0): Bounds {
  const { position, path } = figure;
  const placed = place(figure);
  const reach = (axis: Vector): number =>
    Math.min(extent(placed, axis) + swing(figure), outerRadius(placed)) + margin;
  const across = reach(X_AXIS);
  const down = reach(Y_AXIS);
  return {
    low: vector(
      position.x + Math.min(path.move.x, 0) - across,
      position.y + Math.min(path.move.y, 0) - down,
    ),
    high: vector(
      position.x + Math.max(path.move.x, 0) + across,
      position.y + Math.max(path.move.y, 0) + down,
    ),
  };
}

/** With no path, and with the margin. */
export function restingBounds(pose: Pose): Bounds {
  return sweptBounds(figureOf(pose), BOUNDS_MARGIN);
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

export function encloses(outer: Bounds, inner: Bounds): boolean {
  return (
    outer.low.x <= inner.low.x &&
    outer.low.y <= inner.low.y &&
    outer.high.x >= inner.high.x &&
    outer.high.y >= inner.high.y
  );
}

export function union(a: Bounds, b: Bounds): Bounds {
  return {
    low: vector(Math.min(a.low.x, b.low.x), Math.min(a.low.y, b.low.y)),
    high: vector(Math.max(a.high.x, b.high.x), Math.max(a.high.y, b.high.y)),
  };
}
