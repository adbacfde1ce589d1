/** Where a ray enters a shape that it starts outside of. */

import { firstBy, itemAt } from "../../lists.js";
import { INT32_MAX, isqrt } from "../../math/integer.js";
import { mulAddShiftRound, mulDivNearest, mulShiftRound } from "../../math/products.js";
import {
  add,
  along,
  largest,
  length,
  magnify,
  negate,
  normalise,
  perp,
  project,
  subtract,
  vector,
  ZERO,
  type Vector,
} from "../../math/vector.js";
import { endOf, type Convex } from "./convex.js";
import { convexOf, type Placed, type PlacedPlain } from "./figure.js";

/** A ray can cross the whole world, so its heading is finer than a direction. */
const HEADING_BITS = 30;
const HEADING_ONE = 1 << HEADING_BITS;

export interface Ray {
  readonly from: Vector;
  readonly heading: Vector;
}

export interface RayEntry {
  readonly distance: number;
  readonly normal: Vector;
}

/** Between two points that differ. [physics.ray-query] */
export function rayToward(from: Vector, to: Vector): Ray {
  const long = magnify(subtract(to, from), HEADING_ONE);
  const unit = (component: number): number => mulDivNearest(component, HEADING_ONE, length(long));
  return { from, heading: vector(unit(long.x), unit(long.y)) };
}

/** [physics.ray-query] */
export function pointAlong({ from, heading }: Ray, distance: number): Vector {
  const reach = (component: number): number => mulShiftRound(distance, component, HEADING_BITS);
  return add(from, vector(reach(heading.x), reach(heading.y)));
}

/** [physics.ray-query] */
export function enter(ray: Ray, placed: Placed): RayEntry | null {
  switch (placed.kind) {
    case "circle":
      return enterCircle(ray, placed.centre, placed.half.x);
    case "box":
      return enterBox(ray, placed);
    case "capsule":
    case "piece":
      return enterConvex(ray, convexOf(placed));
  }
}

/** [physics.ray-circle] */
function enterCircle({ from, heading: h }: Ray, centre: Vector, radius: number): RayEntry | null {
  const offset = subtract(centre, from);
  const ahead = mulAddShiftRound(h.x, offset.x, h.y, offset.y, HEADING_BITS);
  const aside = mulAddShiftRound(h.x, offset.y, -h.y, offset.x, HEADING_BITS);
  if (ahead <= 0 || Math.abs(aside) > radius) return null;
  const halfChord = isqrt(radius * radius - aside * aside);
  const outward = vector(
    mulAddShiftRound(aside, h.y, -halfChord, h.x, 26),
    mulAddShiftRound(-aside, h.x, -halfChord, h.y, 26),
  );
  return { distance: Math.max(ahead - halfChord, 0), normal: normalise(outward) };
}

/**
 * The ray must be inside the box's two slabs at once. [physics.ray-box]
 *
 * A ray that grazes a slab crosses it 2^62 away, which a double rounds. That is harmless: rounding
 * keeps the order, and only a distance within the ray's length is ever used.
 */
function enterBox({ from, heading }: Ray, box: PlacedPlain): RayEntry | null {
  let entry: RayEntry = { distance: -Infinity, normal: ZERO };
  let leave = Infinity;
  const slabs = [
    { axis: box.facing, size: box.half.x },
    { axis: perp(box.facing), size: box.half.y },
  ];
  for (const { axis, size } of slabs) {
    const pace = project(heading, axis);
    const start = project(subtract(from, box.centre), axis);
    if (pace === 0) {
      if (Math.abs(start) > size) return null;
      continue;
    }
    const distanceTo = (side: number): number => mulDivNearest(side - start, HEADING_ONE, pace);
    const farSide = pace > 0 ? size : -size;
    const distance = distanceTo(-farSide);
    if (distance > entry.distance) entry = { distance, normal: pace > 0 ? negate(axis) : axis };
    leave = Math.min(leave, distanceTo(farSide));
  }
  return entry.distance < 0 || entry.distance > leave ? null : entry;
}

/** [shapes.ray] */
function enterConvex(ray: Ray, convex: Convex): RayEntry | null {
  const { vertices, normals, rounding } = convex;
  const isRound = (vertex: Vector): boolean =>
    rounding !== 0 && largest(subtract(vertex, ray.from)) <= INT32_MAX;
  const entries = [
    ...normals.map((_, face) => enterFace(ray, convex, face)),
    ...vertices.filter(isRound).map((vertex) => enterCircle(ray, vertex, rounding)),
  ].filter((entry) => entry !== null);
  return firstBy(entries, (a, b) => a.distance - b.distance) ?? null;
}

/** [shapes.ray] */
function enterFace({ from, heading: h }: Ray, convex: Convex, face: number): RayEntry | null {
  const normal = itemAt(convex.normals, face);
  const measure = (vertex: Vector): { ahead: number; aside: number } => {
    const { x, y } = subtract(add(vertex, along(normal, convex.rounding)), from);
    return {
      ahead: mulAddShiftRound(h.x, x, h.y, y, HEADING_BITS),
      aside: mulAddShiftRound(h.x, y, -h.y, x, 22),
    };
  };
  const p = measure(itemAt(convex.vertices, face));
  const q = measure(endOf(convex, face));
  if (p.aside < 0 || q.aside > 0 || p.aside === q.aside) return null;
  const distance = p.ahead + mulDivNearest(q.ahead - p.ahead, p.aside, p.aside - q.aside);
  return distance < 0 ? null : { distance, normal };
}
