/** A joint's rows, and how they act on each other. */

import { itemAt } from "../../lists.js";
import { RADIAN, turnBetween, turned } from "../../math/angle.js";
import { ONE, ratio, scale } from "../../math/fixed.js";
import { clampAbs, divNearest, divTrunc, shiftRound } from "../../math/integer.js";
import { mulShiftRound } from "../../math/products.js";
import {
  isZero,
  normalise,
  perp,
  project,
  rotate,
  shortCross,
  X_AXIS,
  Y_AXIS,
  ZERO,
  type Vector,
} from "../../math/vector.js";
import type { Joint, PerRow, RowIndex } from "./joint.js";
import type { RowKind, RowLayout } from "./kinds.js";
import type { Side, Sides, Stance } from "./sides.js";

/** [joints.rows] */
export interface JointRow {
  readonly index: RowIndex;
  /** (0, 0) for the angle row. */
  readonly direction: Vector;
  readonly armA: number;
  readonly armB: number;
  readonly position: number;
  mass: number;
  /** How it acts on each later row. [joints.response] */
  readonly carry: PerRow;
}

const INDICES = [0, 1, 2] as const;
/** A weight has this many fractional bits. */
export const WEIGHT_BITS = 24;

/** [joints.rows] [joints.response] */
export function rowsOf(joint: Joint, layout: RowLayout, sides: Sides, stance: Stance): JointRow[] {
  const rows = layout.kinds.map((kind, row): JointRow => {
    const { direction, armA, armB, position } = measure(kind, joint, sides, stance);
    return {
      index: itemAt(INDICES, row),
      direction,
      armA,
      armB,
      position,
      mass: 0,
      carry: [0, 0, 0],
    };
  });
  factorise(rows, layout.locked, sides);
  return rows;
}

/** [joints.rows] */
export function measure(
  kind: RowKind,
  joint: Joint,
  { a, b, turnRadius }: Sides,
  stance: Stance,
): Pick<JointRow, "direction" | "armA" | "armB" | "position"> {
  if (kind === "angle") {
    const arm = ({ radius }: Side): number => (radius === 0 ? 0 : ratio(turnRadius, radius));
    return { direction: ZERO, armA: arm(a), armB: arm(b), position: angleOf(joint, stance) };
  }
  const direction = directionOf(kind, joint, stance);
  return {
    direction,
    armA: linearArm(a, stance.leverA, direction),
    armB: linearArm(b, stance.leverB, direction),
    position: project(stance.apart, direction),
  };
}

/** [joints.rows] */
function directionOf(
  kind: Exclude<RowKind, "angle">,
  { axis }: Joint,
  { facingA, apart }: Stance,
): Vector {
  switch (kind) {
    case "x":
      return X_AXIS;
    case "y":
      return Y_AXIS;
    case "along":
      return rotate(axis, facingA);
    case "across":
      return perp(rotate(axis, facingA));
    case "length":
      return isZero(apart) ? X_AXIS : normalise(apart);
  }
}

/** [joints.rows] */
function linearArm({ radius, reach }: Side, lever: Vector, direction: Vector): number {
  if (radius === 0) return 0;
  return divNearest(clampAbs(shortCross(lever, direction), reach * 1.5 * ONE), radius);
}

/** It wraps round opposite the middle of the limits. [joints.rows] */
function angleOf({ kind, lower, upper, reference }: Joint, { angleA, angleB }: Stance): number {
  const middle = kind === "revolute" ? shiftRound(divTrunc(lower + upper, 2) * RADIAN, 16) : 0;
  const turn = turnBetween(turned(angleA, reference + middle), angleB) + middle;
  return divNearest(turn * 65536, RADIAN);
}

/** Gaussian elimination of the locked rows. It sets each `mass` and `carry`. [joints.response] */
function factorise(rows: readonly JointRow[], locked: number, sides: Sides): void {
  const matrix: [PerRow, PerRow, PerRow] = [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ];
  for (const first of rows) {
    for (const second of rows) {
      if (second.index >= first.index)
        matrix[first.index][second.index] = respond(first, second, sides);
    }
  }
  for (const row of rows) {
    const responses = matrix[row.index];
    const own = Math.max(responses[row.index], 1024);
    row.mass = responses[row.index] === 0 ? 0 : ratio(ONE, own);
    for (const { index: j } of rows) {
      if (j <= row.index) continue;
      row.carry[j] = row.index < locked ? ratio(responses[j], own) : responses[j];
      for (const { index: k } of rows) {
        if (row.index < locked && k >= j) matrix[j][k] -= scale(responses[k], row.carry[j]);
      }
    }
  }
}

/** The speed along one row from an impulse of 1 along another. [joints.response] */
function respond(first: JointRow, second: JointRow, { a, b }: Sides): number {
  return (
    project(first.direction, second.direction) +
    scale(mulShiftRound(a.weight, first.armA, WEIGHT_BITS), second.armA) +
    scale(mulShiftRound(b.weight, first.armB, WEIGHT_BITS), second.armB)
  );
}
