/** Cleaning and rounding a polygon. It spans under 2^25, so each product is exact. */

import { ensure } from "../../errors.js";
import { itemAt } from "../../lists.js";
import { shiftRound } from "../../math/integer.js";
import { mulDivNearest } from "../../math/products.js";
import {
  add,
  equal,
  largest,
  length,
  mapEach,
  shortCross,
  shortDot,
  subtract,
  type Vector,
} from "../../math/vector.js";
import { after, before, normalOf } from "../geometry/convex.js";
import { MAX_POLYGON_SPAN } from "./collider.js";

export type Polygon = readonly Vector[];

/** Positive if the way from p through q to r bends as angles increase. [shapes.polygon] */
export function turn(p: Vector, q: Vector, r: Vector): number {
  return shortCross(subtract(q, p), subtract(r, p));
}

/** [shapes.polygon] */
export function turnAt(polygon: Polygon, index: number): number {
  return turn(before(polygon, index), itemAt(polygon, index), after(polygon, index));
}

/** [shapes.polygon] */
export function corners(polygon: Polygon): Polygon {
  return polygon.filter((_, index) => turnAt(polygon, index) !== 0);
}

export function edgeAt(polygon: Polygon, index: number): Vector {
  return subtract(after(polygon, index), itemAt(polygon, index));
}

/** Whether the segments pq and rs share a point. [shapes.polygon] */
export function meet(p: Vector, q: Vector, r: Vector, s: Vector): boolean {
  const overlapsOn = (axis: keyof Vector): boolean =>
    Math.min(p[axis], q[axis]) <= Math.max(r[axis], s[axis]) &&
    Math.min(r[axis], s[axis]) <= Math.max(p[axis], q[axis]);
  return overlapsOn("x") && overlapsOn("y") && straddles(p, q, r, s) && straddles(r, s, p, q);
}

/** [shapes.polygon] */
export function cleanPolygon(points: Polygon): Polygon {
  const polygon = points.filter(
    (point, index) => index === 0 || !equal(point, before(points, index)),
  );
  if (polygon.length > 1 && equal(itemAt(polygon, 0), before(polygon, 0))) polygon.pop();
  ensure(corners(polygon).length > 0, "sliver");
  ensure(isSimple(polygon), "self_intersecting");
  const area = doubleArea(polygon);
  const perimeter = polygon.reduce((sum, _, index) => sum + length(edgeAt(polygon, index)), 0);
  ensure(Math.abs(area) >= 500 * perimeter, "sliver");
  return corners(area < 0 ? polygon.reverse() : polygon);
}

/** The core of a clean polygon, whose edges have moved inward by the rounding. [shapes.rounding] */
export function roundPolygon(polygon: Polygon, rounding: number): Polygon {
  if (rounding === 0) return polygon;
  const core = polygon.map((vertex, index) => subtract(vertex, inset(polygon, index, rounding)));
  const keepsEdges = core.every(
    (_, index) => shortDot(edgeAt(core, index), edgeAt(polygon, index)) > 0,
  );
  ensure(keepsEdges && isSimple(core) && doubleArea(core) > 0, "out_of_range");
  return corners(core);
}

/** [shapes.rounding] */
function inset(polygon: Polygon, index: number, rounding: number): Vector {
  ensure(turnAt(polygon, index) >= 0, "out_of_range");
  const vertex = itemAt(polygon, index);
  const sum = add(
    normalOf(before(polygon, index), vertex),
    normalOf(vertex, after(polygon, index)),
  );
  const divisor = Math.max(shiftRound(shortDot(sum, sum), 11), 1);
  const inward = mapEach(sum, (component) => mulDivNearest(component, rounding * 1024, divisor));
  ensure(largest(inward) <= MAX_POLYGON_SPAN, "out_of_range");
  return inward;
}

/** False if r and s are both on the same side of the line pq. */
function straddles(p: Vector, q: Vector, r: Vector, s: Vector): boolean {
  return Math.sign(turn(p, q, r)) * Math.sign(turn(p, q, s)) <= 0;
}

/** [shapes.polygon] */
function isSimple(polygon: Polygon): boolean {
  return polygon.every((p, first) => {
    const end = first === 0 ? polygon.length - 1 : polygon.length;
    for (let second = first + 2; second < end; second++) {
      if (meet(p, after(polygon, first), itemAt(polygon, second), after(polygon, second)))
        return false;
    }
    return true;
  });
}

/** Of a simple polygon. The sum for a spiral can pass 2^53 on the way. [shapes.polygon] */
function doubleArea(polygon: Polygon): number {
  const origin = itemAt(polygon, 0);
  const fan = polygon.map((vertex, index) => BigInt(turn(origin, vertex, after(polygon, index))));
  return Number(fan.reduce((sum, area) => sum + area));
}
