/** The manifold of two boxes: pick a reference face, and clip the other box's edge to it. */

import { clampAbs, divNearest } from "../../math/integer.js";
import {
  absolute,
  add,
  negate,
  perp,
  project,
  rotate,
  subtract,
  unrotate,
  vector,
  type Vector,
} from "../../math/vector.js";
import type { PlacedPlain } from "./figure.js";
import { flip, type Manifold, type ManifoldPoint } from "./manifold.js";

/** A box's faces are numbered by quarter turns from its facing. */
export const FACES = [0, 1, 2, 3] as const;

/** Shape a's face wins unless b's is better by more, so that rounding cannot swap them. */
export const FACE_BIAS = 8;

/** The other box as a face sees it, in a frame whose x is along the face's normal. */
interface View {
  readonly face: number;
  readonly centre: Vector;
  readonly facing: Vector;
  readonly separation: number;
}

export function quarterTurns(v: Vector, turns: number): Vector {
  const turnedOnce = turns % 2 === 0 ? v : perp(v);
  return turns % 4 < 2 ? turnedOnce : negate(turnedOnce);
}

/** [physics.box-axis] */
export function collideBoxes(a: PlacedPlain, b: PlacedPlain): Manifold {
  const fromA = bestView(a, b);
  const fromB = bestView(b, a);
  if (fromB.separation > fromA.separation + FACE_BIAS) return flip(clip(b, fromB, a, "b"));
  return clip(a, fromA, b, "a");
}

/** [physics.box-axis] */
function depthOf({ half }: PlacedPlain, face: number): number {
  return face % 2 === 0 ? half.x : half.y;
}

/** [physics.box-axis] */
function widthOf({ half }: PlacedPlain, face: number): number {
  return face % 2 === 0 ? half.y : half.x;
}

/** [physics.box-axis] */
function bestView(box: PlacedPlain, other: PlacedPlain): View {
  const localCentre = unrotate(subtract(other.centre, box.centre), box.facing);
  const localFacing = unrotate(other.facing, box.facing);
  return FACES.map((face): View => {
    const centre = quarterTurns(localCentre, 4 - face);
    const facing = quarterTurns(localFacing, 4 - face);
    const separation = centre.x - depthOf(box, face) - project(other.half, absolute(facing));
    return { face, centre, facing, separation };
  }).reduce((best, view) => (view.separation > best.separation ? view : best));
}

/**
 * The face of the other box that is turned most toward the viewer, and its two ends.
 * [physics.box-clip]
 */
function facingEdge(other: PlacedPlain, view: View): { edge: number; first: Vector; last: Vector } {
  const normalOf = (face: number): Vector => quarterTurns(view.facing, face);
  const edge = FACES.reduce((best, face) => (normalOf(face).x < normalOf(best).x ? face : best));
  const corner = (y: number): Vector =>
    add(view.centre, rotate(vector(depthOf(other, edge), y), normalOf(edge)));
  return { edge, first: corner(widthOf(other, edge)), last: corner(-widthOf(other, edge)) };
}

/** `role` is the part that `box` has in the pair, which the features need. [physics.box-clip] */
function clip(box: PlacedPlain, view: View, other: PlacedPlain, role: "a" | "b"): Manifold {
  const { face, separation } = view;
  const { edge, first, last } = facingEdge(other, view);
  const normal = quarterTurns(box.facing, face);
  const depth = depthOf(box, face);
  const low = clampAbs(first.y, widthOf(box, face));
  const high = clampAbs(last.y, widthOf(box, face));

  const gapAt = (y: number): number =>
    first.x + divNearest((last.x - first.x) * (y - first.y), last.y - first.y) - depth;
  const point = (y: number, gap: number, end: 0 | 1): ManifoldPoint => ({
    onA: add(box.centre, rotate(vector(depth, y), normal)),
    gap,
    feature: role === "a" ? 8 * face + 2 * edge + end : 8 * edge + 2 * face + 1 - end,
  });

  if (low < high) {
    return { normal, separation, points: [point(low, gapAt(low), 0), point(high, gapAt(high), 1)] };
  }
  return { normal, separation, points: separation < 0 ? [point(low, separation, 0)] : [] };
}
