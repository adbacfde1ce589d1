/** [physics.bounds] */

import { add, rotation, vector, X_AXIS, Y_AXIS, type Vector } from "../../math/vector.js";
import { outerRadius, type PieceShape, type PlainShape } from "../shape.js";
import type { Convex } from "./convex.js";
import { convexOf, extent, figureOf, place, swing, type Figure, type Pose } from "./figure.js";

/** An upright rectangle, edges included. */
export interface Bounds {
  readonly low: Vector;
  readonly high: Vector;
}

/** Bodies that are about to touch, or resting just apart, are still found. */
export const BOUNDS_MARGIN = 500;

export function sweptBounds(figure: Figure, margin = 0): Bounds {
  const { shape, path } = figure;
  const { low, high } =
    shape.kind === "piece" ? pieceBounds(figure, shape) : plainBounds(figure, shape);
  const { x, y } = path.move;
  return {
    low: vector(low.x + Math.min(x, 0) - margin, low.y + Math.min(y, 0) - margin),
    high: vector(high.x + Math.max(x, 0) + margin, high.y + Math.max(y, 0) + margin),
  };
}

/** All that a plain shape covers as it turns on the spot. */
function plainBounds(figure: Figure, shape: PlainShape): Bounds {
  const facing = shape.kind === "circle" ? X_AXIS : rotation(figure.angle);
  const reach = (axis: Vector): number =>
    Math.min(extent(shape, facing, axis) + swing(figure), outerRadius(shape));
  return around(figure.position, reach(X_AXIS), reach(Y_AXIS));
}

/** All that a piece covers as its body turns on the spot. [shapes.bounds] */
function pieceBounds(figure: Figure, { convex, coreRadius }: PieceShape): Bounds {
  const growth = swing(figure);
  const bounds = hull(convexOf(place(figure)), growth);
  const reach = coreRadius + convex.rounding;
  return growth > 0 ? intersection(bounds, around(figure.position, reach, reach)) : bounds;
}

/** [shapes.height] */
export function hull({ vertices, rounding }: Omit<Convex, "normals">, margin = 0): Bounds {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of vertices) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  const growth = rounding + margin;
  return {
    low: vector(left - growth, top - growth),
    high: vector(right + growth, bottom + growth),
  };
}

export function around(centre: Vector, across: number, down: number): Bounds {
  return { low: add(centre, vector(-across, -down)), high: add(centre, vector(across, down)) };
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

function intersection(a: Bounds, b: Bounds): Bounds {
  return {
    low: vector(Math.max(a.low.x, b.low.x), Math.max(a.low.y, b.low.y)),
    high: vector(Math.min(a.high.x, b.high.x), Math.min(a.high.y, b.high.y)),
  };
}
