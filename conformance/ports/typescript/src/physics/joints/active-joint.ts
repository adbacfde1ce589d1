import { ONE, ratio, scale } from "../../math/fixed.js";
import { clampAbs, divNearest } from "../../math/integer.js";
import { mulDivCeil, mulShiftRound } from "../../math/products.js";
import { X_AXIS, type Vector } from "../../math/vector.js";
import type { Actor } from "../tick/actor.js";
import {
  findCachedJoint,
  MAX_JOINT_IMPULSE,
  type CachedJoint,
  type Joint,
  type JointImpulses,
  type PerRow,
  type RowIndex,
} from "./joint.js";
import { layoutOf, type RowLayout } from "./kinds.js";
import { MAX_FORCE } from "./limits.js";
import { rowsOf, WEIGHT_BITS, type JointRow } from "./rows.js";
import { sidesOf, stanceOf, type Side, type Sides } from "./sides.js";

/** A joint's forces and torques, as the impulses of one substep. [joints.strength] */
interface Strengths {
  readonly motorForce: number;
  readonly motorTorque: number;
  readonly breakForce: number;
  readonly breakTorque: number;
}

/** Both are Q20 numbers. [joints.spring] */
interface Spring {
  readonly pull: number;
  readonly damping: number;
}

/** A joint, with the working values that it has for one tick. [joints.active] */
export class ActiveJoint implements Sides {
  readonly layout: RowLayout;
  readonly a: Side;
  readonly b: Side;
  readonly mass: number;
  readonly turnRadius: number;
  readonly strengths: Strengths;
  readonly spring: Spring;
  colour = 0;
  /** It is solved 2^effort times in each pass. */
  effort = 0;
  broken = false;

  rows: readonly JointRow[] = [];
  /** The facing of body a for which the rows were made. */
  facingA: Vector = X_AXIS;
  /** The position of each row at the start of the substep. */
  readonly startPositions: PerRow = [0, 0, 0];
  /** Those of one substep, which the cache carries into the next tick. */
  readonly impulses: { rows: PerRow; spring: number; motor: number } = {
    rows: [0, 0, 0],
    spring: 0,
    motor: 0,
  };

  /** The speeds that a bounce or a parting keeps, and the impulses that this takes. */
  readonly goals: PerRow = [0, 0, 0];
  totals: PerRow = [0, 0, 0];
  /** How much of the tick is left at its bounce. */
  left = 0;

  /** There are `hz` substeps in a second. */
  constructor(
    readonly joint: Joint,
    a: Actor,
    b: Actor,
    readonly hz: number,
    cache: readonly CachedJoint[],
  ) {
    const sides = sidesOf(joint, a, b, hz);
    this.layout = layoutOf(joint);
    this.a = sides.a;
    this.b = sides.b;
    this.mass = sides.mass;
    this.turnRadius = sides.turnRadius;
    this.strengths = strengthsOf(joint, sides, hz);
    this.spring = springOf(joint, hz);
    const cached = findCachedJoint(cache, joint);
    if (cached !== undefined) this.#recall(cached.impulses);
  }

  /** For where the bodies are after the substeps so far. [joints.substeps] */
  updateRows(): void {
    for (const side of [this.a, this.b]) {
      side.weight = mulShiftRound(side.share, side.actor.turnFactor, WEIGHT_BITS);
    }
    const stance = stanceOf(this.joint, this.a, this.b, this.hz);
    this.facingA = stance.facingA;
    this.rows = rowsOf(this.joint, this.layout, this, stance);
  }

  /** [joints.apply] */
  wholeImpulses(): PerRow {
    const { positionRow, motorRow } = this.layout;
    const { rows, spring, motor } = this.impulses;
    const whole: PerRow = [rows[0], rows[1], rows[2]];
    if (positionRow !== null) whole[positionRow] += spring;
    if (motorRow !== null) whole[motorRow] += motor;
    return whole;
  }

  /** The most that a motor may do along a row. [joints.strength] */
  strengthOf(row: RowIndex): number {
    return row === this.layout.angleRow ? this.strengths.motorTorque : this.strengths.motorForce;
  }

  /** A rate of change of a row's position, as the speed along that row. [joints.rows] */
  asSpeed(row: RowIndex, rate: number): number {
    return row === this.layout.angleRow ? mulShiftRound(rate, this.turnRadius, 16) : rate;
  }

  /** [joints.cache] */
  #recall({ rows, spring, motor }: JointImpulses): void {
    const { joint, impulses } = this;
    const { locked, positionRow, motorRow } = this.layout;
    for (const row of [0, 1, 2] as const) {
      const isUsed =
        row < locked || (joint.limited && row === positionRow) || joint.kind === "motor";
      if (isUsed) impulses.rows[row] = rows[row];
    }
    if (joint.springHz > 0 && positionRow !== null) impulses.spring = spring;
    if (motorRow !== null) impulses.motor = clampAbs(motor, this.strengthOf(motorRow));
  }
}

/** [joints.strength] */
function strengthsOf(joint: Joint, { mass, turnRadius }: Sides, hz: number): Strengths {
  const ofForce = (force: number): number =>
    Math.min(
      mulDivCeil(Math.min(force, Number(MAX_FORCE)), 1_024_000, mass * hz),
      MAX_JOINT_IMPULSE,
    );
  const ofTorque = (torque: number): number => ofForce(mulDivCeil(torque, 1000, turnRadius));
  return {
    motorForce: ofForce(Number(joint.motorForce)),
    motorTorque: ofTorque(Number(joint.motorTorque)),
    breakForce: ofForce(Number(joint.breakForce)),
    breakTorque: ofTorque(Number(joint.breakTorque)),
  };
}

/** [joints.spring] */
function springOf({ springHz, dampingRatio }: Joint, hz: number): Spring {
  const omega = divNearest(6_588_397 * springHz, 1000);
  const phase = divNearest(omega, hz);
  const k = scale(phase, phase);
  const c = Math.max(divNearest(2 * phase * dampingRatio, 1000), Math.min(4 * scale(k, k), k));
  return { pull: ratio(scale(omega, phase), ONE + c), damping: ratio(c, ONE + c) };
}
