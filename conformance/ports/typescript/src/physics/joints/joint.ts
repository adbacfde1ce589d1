/** Joints as the state holds them. [joints.joint] */

import { findSorted } from "../../lists.js";
import {
  clampEach,
  length,
  normalise,
  rotation,
  subtract,
  unrotate,
  vector,
  X_AXIS,
  ZERO,
  type Vector,
} from "../../math/vector.js";
import type { Body } from "../body.js";

export const JOINT_KINDS = ["revolute", "prismatic", "distance", "weld", "wheel", "motor"] as const;
export type JointKind = (typeof JOINT_KINDS)[number];

/** Its angles are in 1/65536 radian. Its forces and torques are BigInts, as in a `Load`. */
export interface Joint {
  readonly id: number;
  readonly kind: JointKind;
  readonly a: number;
  readonly b: number;
  /** Whether the two bodies still collide. */
  readonly collide: boolean;
  /** From the body's position, in its axes. */
  readonly anchorA: Vector;
  readonly anchorB: Vector;
  /** In a's axes. */
  readonly axis: Vector;
  /** b's angle minus a's, when the joint's angle is 0. */
  readonly reference: number;
  readonly limited: boolean;
  readonly lower: number;
  readonly upper: number;
  /** The position toward which the spring pulls, or the length of a rod. */
  readonly rest: number;
  /** This and the next are in thousandths. */
  readonly springHz: number;
  readonly dampingRatio: number;
  readonly motorSpeed: number;
  /** In a's axes. */
  readonly motorVelocity: Vector;
  readonly motorForce: bigint;
  readonly motorTorque: bigint;
  /** This and the next are 0 if the joint never breaks. */
  readonly breakForce: bigint;
  readonly breakTorque: bigint;
}

/** A number for each of a joint's rows. It is 0 for a row that the joint lacks. */
export type PerRow = [number, number, number];
export type RowIndex = 0 | 1 | 2;

export interface JointImpulses {
  readonly rows: Readonly<PerRow>;
  readonly spring: number;
  readonly motor: number;
}

/** What the solver remembers of a joint. [joints.cache] */
export interface CachedJoint {
  readonly key: { readonly b: number; readonly joint: number };
  readonly impulses: JointImpulses;
}

export const MAX_JOINTS = 100_000;
export const MAX_JOINT_IMPULSE = 2 ** 27;

export const DEFAULT_JOINT: Joint = {
  id: 0,
  kind: "revolute",
  a: 0,
  b: 0,
  collide: false,
  anchorA: ZERO,
  anchorB: ZERO,
  axis: X_AXIS,
  reference: 0,
  limited: false,
  lower: 0,
  upper: 0,
  rest: 0,
  springHz: 0,
  dampingRatio: 0,
  motorSpeed: 0,
  motorVelocity: ZERO,
  motorForce: 0n,
  motorTorque: 0n,
  breakForce: 0n,
  breakTorque: 0n,
};

/**
 * A joint at the point p of the world. For a distance joint, q is the point on b. For any other it
 * is the axis. [joints.anchor]
 */
export function jointAt(kind: JointKind, a: Body, b: Body, p: Vector, q: Vector): Joint {
  const isDistance = kind === "distance";
  const between = (from: Vector, to: Vector): Vector => clampEach(subtract(to, from), 2 ** 30);
  const local = ({ position, angle }: Body, point: Vector): Vector =>
    unrotate(between(position, point), rotation(angle));
  return {
    ...DEFAULT_JOINT,
    kind,
    a: a.id,
    b: b.id,
    anchorA: local(a, p),
    anchorB: local(b, isDistance ? q : p),
    axis: unrotate(normalise(isDistance ? vector(1, 0) : q), rotation(a.angle)),
    reference: (b.angle - a.angle) >>> 0,
    rest: isDistance ? length(between(p, q)) : 0,
  };
}

export function findJoint(joints: readonly Joint[], id: number): Joint | undefined {
  return findSorted(joints, (joint) => joint.id - id);
}

/** [joints.cache] */
export function compareCachedJoints(
  { key: first }: CachedJoint,
  { key: second }: CachedJoint,
): number {
  return first.b - second.b || first.joint - second.joint;
}

/** [joints.cache] */
export function findCachedJoint(
  cache: readonly CachedJoint[],
  { id, b }: Joint,
): CachedJoint | undefined {
  return findSorted(cache, ({ key }) => key.b - b || key.joint - id);
}

/** All five, in the order in which they are encoded. [joints.state] */
export function listImpulses({ rows, spring, motor }: JointImpulses): number[] {
  return [...rows, spring, motor];
}
