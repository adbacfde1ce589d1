/** Colliders that are solid only from above. [shapes.one-way] */

import { ONE } from "../math/fixed.js";
import { negate, rotation, unrotate, type Vector } from "../math/vector.js";
import { faceToward } from "./geometry/convex.js";
import type { Piece } from "./piece.js";

/** A body that is deeper in a one-way piece is passing through it. */
export const ONE_WAY_DEPTH = 1250;

type Side = Pick<Piece, "shape" | "angle" | "oneWay">;

/** The normal points from a to b. */
export function isSolid(a: Side, b: Side, separation: number, normal: Vector): boolean {
  if (!a.oneWay && !b.oneWay) return true;
  return separation >= -ONE_WAY_DEPTH && isOnTop(a, normal) && isOnTop(b, negate(normal));
}

function isOnTop({ shape, angle, oneWay }: Side, direction: Vector): boolean {
  if (!oneWay || shape.kind !== "piece") return true;
  const local = unrotate(direction, rotation(angle));
  return local.y < -ONE / 4 && (shape.innerFaces & (1 << faceToward(shape.convex, local))) === 0;
}
