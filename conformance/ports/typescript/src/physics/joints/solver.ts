/** Speeds and impulses along a joint's rows. */

import { itemAt } from "../../lists.js";
import { scale } from "../../math/fixed.js";
import { clampAbs, shiftRound } from "../../math/integer.js";
import { mulShiftRound, scaleSum } from "../../math/products.js";
import { vector, type Vector } from "../../math/vector.js";
import type { MotionName } from "../tick/actor.js";
import { accelerate, MAX_MOTION, type Motion } from "../tick/motion.js";
import { change } from "../tick/solver.js";
import type { ActiveJoint } from "./active-joint.js";
import type { PerRow } from "./joint.js";
import { WEIGHT_BITS, type JointRow } from "./rows.js";
import type { Side } from "./sides.js";

/** The bound on a speed that a row needs, and on a change of impulse. */
export const MAX_NEED = 2 ** 28;

/** [joints.apply] */
export function speedOf(
  joint: ActiveJoint,
  { direction, armA, armB }: JointRow,
  motion: MotionName,
): number {
  const a = joint.a.actor[motion];
  const b = joint.b.actor[motion];
  const linear = (b.x - a.x) * direction.x + (b.y - a.y) * direction.y;
  return scaleSum(linear, 1, b.rim, armB, -a.rim, armA);
}

/** The sums have at most 51 bits. [joints.apply] */
export function linearImpulse({ rows }: ActiveJoint, impulses: Readonly<PerRow>): Vector {
  let [x, y] = [0, 0];
  for (const { index, direction } of rows) {
    x += impulses[index] * direction.x;
    y += impulses[index] * direction.y;
  }
  return vector(shiftRound(x, 20), shiftRound(y, 20));
}

/** `most` is the bound on each component of the motions. [joints.apply] */
export function applyJoint(
  joint: ActiveJoint,
  impulses: Readonly<PerRow>,
  motion: MotionName,
  most = MAX_MOTION,
): void {
  const { a, b, rows } = joint;
  const linear = linearImpulse(joint, impulses);
  push(a.actor[motion], a, -1, linear, twistOf(rows, impulses, "armA"), most);
  push(b.actor[motion], b, 1, linear, twistOf(rows, impulses, "armB"), most);
}

/** Takes out of each row's need what the locked rows before it will supply. [joints.eliminate] */
export function eliminate({ rows, layout }: ActiveJoint, need: PerRow): void {
  for (const { index: j } of rows) {
    for (const { index: i, carry } of rows) {
      if (i < j && i < layout.locked) need[j] -= scale(need[i], carry[j]);
    }
    need[j] = clampAbs(need[j], MAX_NEED);
  }
}

/** Sets the changes of the locked rows, given those of the free rows. [joints.eliminate] */
export function substitute(
  { rows, layout }: ActiveJoint,
  need: Readonly<PerRow>,
  changes: PerRow,
): void {
  for (let row = layout.locked - 1; row >= 0; row--) {
    const { index, mass, carry } = itemAt(rows, row);
    // A row's carry is 0 for itself and for the rows before it.
    const later = scale(changes[1], carry[1]) + scale(changes[2], carry[2]);
    changes[index] = clampAbs(scale(need[index], mass) - later, MAX_NEED);
  }
}

/** [joints.apply] */
function twistOf(rows: readonly JointRow[], p: Readonly<PerRow>, arm: "armA" | "armB"): number {
  const sum = scaleSum(
    p[0],
    rows[0]?.[arm] ?? 0,
    p[1],
    rows[1]?.[arm] ?? 0,
    p[2],
    rows[2]?.[arm] ?? 0,
  );
  return clampAbs(sum, 2 ** 30);
}

/** [joints.apply] */
function push(
  motion: Motion,
  { share, weight }: Side,
  sign: -1 | 1,
  { x, y }: Vector,
  twist: number,
  most: number,
): void {
  const rim = mulShiftRound(twist, weight, WEIGHT_BITS);
  accelerate(motion, sign * change(x, share), sign * change(y, share), sign * rim, most);
}
