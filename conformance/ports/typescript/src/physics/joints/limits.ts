/** Which joints are legal. [joints.legal] */

import { ONE } from "../../math/fixed.js";
import { inRange } from "../../math/integer.js";
import { largest, length, type Vector } from "../../math/vector.js";
import type { Body } from "../body.js";
import { MAX_SPEED } from "../speed.js";
import type { Joint, JointKind } from "./joint.js";

export const MAX_FORCE = 10n ** 12n;
const MAX_TORQUE = 10n ** 15n;
/** Just under a full turn. */
const MAX_ANGLE = 411_774;
/** The widest range between the limits of a revolute joint: 358 degrees. */
const MAX_ARC = 409_600;
const MAX_LENGTH = 10_000_000;
const MAX_SPIN = 524_288_000;

/** The greatest values for a kind of joint. */
interface Limits {
  /** Null if it cannot be limited, and has no rest position. */
  readonly position: number | null;
  readonly motorSpeed: number;
  readonly motorForce: bigint;
  readonly motorTorque: bigint;
}

const TURNING = { motorSpeed: MAX_SPIN, motorForce: 0n, motorTorque: MAX_TORQUE };
const SLIDING = { motorSpeed: MAX_SPEED, motorForce: MAX_FORCE, motorTorque: 0n };

const LIMITS: Readonly<Record<JointKind, Limits>> = {
  revolute: { ...TURNING, position: MAX_ANGLE },
  prismatic: { ...SLIDING, position: MAX_LENGTH },
  distance: { ...SLIDING, position: MAX_LENGTH },
  weld: { position: null, motorSpeed: 0, motorForce: 0n, motorTorque: 0n },
  wheel: { ...TURNING, position: MAX_LENGTH },
  motor: { ...TURNING, position: null, motorForce: MAX_FORCE },
};

export function isLegalJoint(joint: Joint, a: Body, b: Body): boolean {
  return (
    a.id !== b.id &&
    isLegalAnchor(joint.anchorA, a) &&
    isLegalAnchor(joint.anchorB, b) &&
    isLegalAxis(joint.axis) &&
    hasLegalPositions(joint) &&
    inRange(joint.springHz, 0, 60_000) &&
    inRange(joint.dampingRatio, 0, 100_000) &&
    hasLegalMotor(joint) &&
    isUpTo(joint.breakForce, MAX_FORCE) &&
    isUpTo(joint.breakTorque, MAX_TORQUE)
  );
}

export function isLegalAxis(axis: Vector): boolean {
  return largest(axis) <= ONE + 16 && Math.abs(length(axis) - ONE) <= 16;
}

export function isUpTo(value: bigint, most: bigint): boolean {
  return value >= 0n && value <= most;
}

function isLegalAnchor(anchor: Vector, { type }: Body): boolean {
  return largest(anchor) <= (type === "static" ? 100_000_000 : 1_000_000);
}

function hasLegalPositions({ kind, limited, lower, upper, rest }: Joint): boolean {
  const { position } = LIMITS[kind];
  const most = position ?? 0;
  const least = kind === "distance" ? 0 : -most;
  if (!inRange(rest, least, most)) return false;
  if (!limited) return lower === 0 && upper === 0;
  const isNarrow = kind !== "revolute" || upper - lower <= MAX_ARC;
  return position !== null && inRange(lower, least, upper) && upper <= most && isNarrow;
}

function hasLegalMotor(joint: Joint): boolean {
  const most = LIMITS[joint.kind];
  return (
    Math.abs(joint.motorSpeed) <= most.motorSpeed &&
    largest(joint.motorVelocity) <= (joint.kind === "motor" ? MAX_SPEED : 0) &&
    isUpTo(joint.motorForce, most.motorForce) &&
    isUpTo(joint.motorTorque, most.motorTorque)
  );
}
