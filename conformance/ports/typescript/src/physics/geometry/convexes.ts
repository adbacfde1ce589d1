/** The manifold of two convex shapes, which meet at a face or at two vertices. */

import { itemAt } from "../../lists.js";
import { ONE } from "../../math/fixed.js";
import { clamp, divNearest, INT32_MIN } from "../../math/integer.js";
import {
  add,
  along,
  equal,
  negate,
  normalise,
  perp,
  project,
  rotate,
  shortDot,
  subtract,
  unrotate,
  vector,
  X_AXIS,
  ZERO,
  type Vector,
} from "../../math/vector.js";
import { FACE_BIAS } from "./boxes.js";
import { endOf, faceToward, height, type Convex } from "./convex.js";
import { flip, nearestPoint, type Manifold, type ManifoldPoint } from "./manifold.js";

/** [shapes.clip] */
export interface Plane {
  readonly point: Vector;
  readonly normal: Vector;
}

interface BestFace {
  readonly face: number;
  readonly separation: number;
}

/** The face that is turned most toward a plane, in axes whose x is along the plane's normal. */
interface Incident {
  readonly face: number;
  /** It is too far from parallel to give two points. */
  readonly isSteep: boolean;
  readonly first: Vector;
  readonly last: Vector;
  readonly rounding: number;
}

const VERTEX_FEATURE = 128;

/** [shapes.manifold] */
export function collideConvexes(a: Convex, b: Convex): Manifold {
  if (a.normals.length === 0 && b.normals.length === 0) return atVertices(a, b);
  const ofA = bestFace(a, b);
  const ofB = bestFace(b, a);
  const atFace = (isForced: boolean): Manifold =>
    ofB.separation > ofA.separation + FACE_BIAS
      ? flip(clip(b, ofB, a, "b", isForced))
      : clip(a, ofA, b, "a", isForced);

  const manifold = atFace(false);
  if (a.rounding + b.rounding > 0 || a.vertices.length + b.vertices.length <= 4) {
    const corner = atVertices(a, b);
    if (isBetter(corner, manifold)) return corner;
  }
  return manifold.points.length === 0 && manifold.separation < 0 ? atFace(true) : manifold;
}

/** The manifold of all that is behind a plane, and a convex. [shapes.half-plane] */
export function against(plane: Plane, convex: Convex): Manifold {
  const incident = incidentFace(plane, convex);
  const points = clippedPoints(plane, 0, incident, incident.first.y, incident.last.y);
  return { normal: plane.normal, separation: nearestPoint(points).gap, points };
}

/** [shapes.manifold] */
function isBetter(corner: Manifold, { separation, points }: Manifold): boolean {
  const biased = corner.separation + FACE_BIAS;
  return biased >= separation && (points.length === 0 || biased < nearestPoint(points).gap);
}

/** [shapes.axis] */
function bestFace({ vertices, normals, rounding }: Convex, other: Convex): BestFace {
  let best: BestFace = { face: 0, separation: INT32_MIN };
  normals.forEach((normal, face) => {
    const separation = -height(other, itemAt(vertices, face), negate(normal)) - rounding;
    if (separation > best.separation) best = { face, separation };
  });
  return best;
}

/** [shapes.clip] */
function incidentFace({ point, normal }: Plane, other: Convex): Incident {
  const face = faceToward(other, negate(normal));
  const faceNormal = other.normals[face];
  const isSteep = faceNormal === undefined || project(faceNormal, normal) > -ONE / 2;
  let first = unrotate(subtract(endOf(other, face), point), normal);
  let last = unrotate(subtract(itemAt(other.vertices, face), point), normal);
  if (first.y >= last.y) first = last = last.x < first.x ? last : first;
  return { face, isSteep, first, last, rounding: other.rounding };
}

/** The specification's `x_at`. [shapes.clip] */
function distanceAt({ first, last }: Incident, y: number): number {
  if (first.y === last.y) return first.x;
  return first.x + divNearest((last.x - first.x) * (y - first.y), last.y - first.y);
}

/** The feature of each point is its end: 0 at `low`, and 1 at `high`. [shapes.clip] */
function clippedPoints(
  plane: Plane,
  rounding: number,
  incident: Incident,
  low: number,
  high: number,
): ManifoldPoint[] {
  const point = (y: number, feature: number): ManifoldPoint => ({
    onA: pointOn(plane, rounding, y),
    gap: distanceAt(incident, y) - rounding - incident.rounding,
    feature,
  });
  const ends = [point(low, 0), point(high, 1)];
  return low < high && !incident.isSteep ? ends : [nearestPoint(ends)];
}

function pointOn({ point, normal }: Plane, rounding: number, y: number): Vector {
  return add(point, rotate(vector(rounding, y), normal));
}

/** `role` is the part that `convex` has in the pair, which the features need. [shapes.clip] */
function clip(
  convex: Convex,
  { face, separation }: BestFace,
  other: Convex,
  role: "a" | "b",
  isForced: boolean,
): Manifold {
  const normal = itemAt(convex.normals, face);
  const plane = { point: itemAt(convex.vertices, face), normal };
  const width = project(subtract(endOf(convex, face), plane.point), perp(normal));
  const incident = incidentFace(plane, other);
  const low = clamp(incident.first.y, 0, width);
  const high = clamp(incident.last.y, 0, width);

  let ends: ManifoldPoint[] = [];
  if (low < high || (low === incident.first.y && low === incident.last.y)) {
    ends = clippedPoints(plane, convex.rounding, incident, low, high);
  } else if (isForced) {
    ends = [{ onA: pointOn(plane, convex.rounding, low), gap: separation, feature: 0 }];
  }
  const points = ends.map(({ onA, gap, feature: end }) => ({
    onA,
    gap,
    feature:
      role === "a" ? 16 * face + 2 * incident.face + end : 16 * incident.face + 2 * face + 1 - end,
  }));
  return { normal, separation, points };
}

/** [shapes.vertices] */
function atVertices(a: Convex, b: Convex): Manifold {
  const { p, q } = nearestVertices(a, b);
  const normal = equal(p, q) ? X_AXIS : normalise(subtract(q, p));
  const separation = -height(b, p, negate(normal)) - height(a, p, normal);
  const onA = add(p, along(normal, a.rounding));
  return { normal, separation, points: [{ onA, gap: separation, feature: VERTEX_FEATURE }] };
}

/** Only shapes that are near each other are tested, so the squares are exact. [shapes.vertices] */
function nearestVertices(a: Convex, b: Convex): { p: Vector; q: Vector } {
  let nearest = { p: ZERO, q: ZERO, square: Infinity };
  for (const p of a.vertices) {
    for (const q of b.vertices) {
      const offset = subtract(q, p);
      const square = shortDot(offset, offset);
      if (square < nearest.square) nearest = { p, q, square };
    }
  }
  return nearest;
}

/** [shapes.point-query] */
export function collideWithPoint(convex: Convex, point: Vector): Manifold {
  return collideConvexes(convex, { vertices: [point], normals: [], rounding: 0 });
}
