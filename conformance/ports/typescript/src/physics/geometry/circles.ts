/** Manifolds with a circle in them, which always have one point. */

import { ONE } from "../../math/fixed.js";
import { clampAbs } from "../../math/integer.js";
import {
  add,
  along,
  isZero,
  length,
  normalise,
  rotate,
  subtract,
  unrotate,
  vector,
  X_AXIS,
  type Vector,
} from "../../math/vector.js";
import type { PlacedPlain } from "./figure.js";
import type { Manifold } from "./manifold.js";

/** A point of a box's outline, in the box's frame, and how it faces some other point. */
interface OutlinePoint {
  readonly point: Vector;
  readonly normal: Vector;
  readonly distance: number;
}

/** [physics.circle-circle] */
export function collideCircles(a: PlacedPlain, b: PlacedPlain): Manifold {
  const offset = subtract(b.centre, a.centre);
  const normal = isZero(offset) ? X_AXIS : normalise(offset);
  const separation = length(offset) - a.half.x - b.half.x;
  return onePoint(normal, separation, add(a.centre, along(normal, a.half.x)));
}

/** [physics.box-circle] */
export function collideBoxAndCircle(box: PlacedPlain, circle: PlacedPlain): Manifold {
  const centre = unrotate(subtract(circle.centre, box.centre), box.facing);
  const { point, normal, distance } = nearestOnOutline(box.half, centre);
  const onBox = add(box.centre, rotate(point, box.facing));
  return onePoint(rotate(normal, box.facing), distance - circle.half.x, onBox);
}

function onePoint(normal: Vector, separation: number, onA: Vector): Manifold {
  return { normal, separation, points: [{ onA, gap: separation, feature: 0 }] };
}

/** [physics.box-circle] */
function nearestOnOutline(half: Vector, target: Vector): OutlinePoint {
  const point = vector(clampAbs(target.x, half.x), clampAbs(target.y, half.y));
  const outward = subtract(target, point);
  if (isZero(outward)) return nearestFromInside(half, target);
  return { point, normal: normalise(outward), distance: length(outward) };
}

/** [physics.box-circle] */
function nearestFromInside(half: Vector, { x, y }: Vector): OutlinePoint {
  const depthX = half.x - Math.abs(x);
  const depthY = half.y - Math.abs(y);
  if (depthX < depthY) {
    const side = x > 0 ? 1 : -1;
    return { point: vector(side * half.x, y), normal: vector(side * ONE, 0), distance: -depthX };
  }
  const side = y > 0 ? 1 : -1;
  return { point: vector(x, side * half.y), normal: vector(0, side * ONE), distance: -depthY };
}
