/** The rows of each kind of joint. [joints.kinds] */

import type { Joint, RowIndex } from "./joint.js";

export type RowKind = "x" | "y" | "along" | "across" | "length" | "angle";

export interface RowLayout {
  readonly kinds: readonly RowKind[];
  /** The joint holds the position of this many rows, from the first. The others are free. */
  readonly locked: number;
  readonly positionRow: RowIndex | null;
  readonly motorRow: RowIndex | null;
  readonly angleRow: RowIndex | null;
}

export function layoutOf(joint: Joint): RowLayout {
  const isSprung = joint.limited || joint.springHz > 0;
  const isDriven = isSprung || hasMotor(joint);
  switch (joint.kind) {
    case "revolute":
      return isDriven ? layout(["x", "y", "angle"], 2, 2, 2) : layout(["x", "y"], 2, null, null);
    case "prismatic":
      return layout(["across", "angle", "along"], 2, 2, 2);
    case "distance":
      return layout(["length"], isDriven ? 0 : 1, 0, 0);
    case "weld":
      return layout(["x", "y", "angle"], isSprung ? 2 : 3, 2, null);
    case "wheel":
      return layout(["across", "along", "angle"], isSprung ? 1 : 2, 1, 2);
    case "motor":
      return layout(["x", "y", "angle"], 0, null, null);
  }
}

export function slides({ kind }: Joint): boolean {
  return kind === "prismatic" || kind === "wheel";
}

export function hasMotor({ motorForce, motorTorque }: Joint): boolean {
  return motorForce > 0n || motorTorque > 0n;
}

function layout(
  kinds: readonly RowKind[],
  locked: number,
  positionRow: RowIndex | null,
  motorRow: RowIndex | null,
): RowLayout {
  const angleRow = ([1, 2] as const).find((row) => kinds[row] === "angle") ?? null;
  return { kinds, locked, positionRow, motorRow, angleRow };
}
