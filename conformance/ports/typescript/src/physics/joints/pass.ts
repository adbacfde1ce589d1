/** One pass of the solver over one joint. [joints.pass] */

import { scale } from "../../math/fixed.js";
import { clampAbs, shiftRound } from "../../math/integer.js";
import { rotate, vector } from "../../math/vector.js";
import { limitSpeed } from "../speed.js";
import type { ActiveJoint } from "./active-joint.js";
import { MAX_JOINT_IMPULSE, type PerRow, type RowIndex } from "./joint.js";
import type { JointRow } from "./rows.js";
import { applyJoint, eliminate, MAX_NEED, speedOf, substitute } from "./solver.js";

/** A soft pass pulls the joint back into place, and a relax pass takes that speed away again. */
export type PassKind = "soft" | "relax";

export class JointPass {
  /** The change of speed that each row needs. */
  readonly #need: PerRow = [0, 0, 0];
  /** The change of impulse that each row gets. */
  readonly #changes: PerRow = [0, 0, 0];
  readonly #isSoft: boolean;
  /** The speed along the free row that is being solved. */
  #speed = 0;

  constructor(
    private readonly active: ActiveJoint,
    kind: PassKind,
  ) {
    this.#isSoft = kind === "soft";
  }

  run(): void {
    const { active } = this;
    const { rows, layout } = active;
    for (const row of rows) this.#need[row.index] = this.#goalOf(row) - speedOf(active, row, "now");
    eliminate(active, this.#need);
    for (const row of rows) {
      if (row.index >= layout.locked) this.#solveFree(row);
    }
    substitute(active, this.#need, this.#changes);
    for (const { index } of rows) {
      if (index < layout.locked) this.#settleLocked(index);
    }
    applyJoint(active, this.#changes, "now");
  }

  #goalOf({ index, position }: JointRow): number {
    const { joint, layout, impulses } = this.active;
    if (!this.#isSoft || index >= layout.locked) return 0;
    const target = index === layout.positionRow ? joint.rest : 0;
    const goal = pullBack(this.#cover(index, target - position));
    return this.#yieldsBySpeed(index) ? goal - this.#givenUp(impulses.rows[index]) : goal;
  }

  #settleLocked(index: RowIndex): void {
    const { rows } = this.active.impulses;
    const rigid = rows[index] + this.#changes[index];
    const givesUp = this.#isSoft && !this.#yieldsBySpeed(index);
    const impulse = clampAbs(givesUp ? rigid - this.#givenUp(rigid) : rigid, MAX_JOINT_IMPULSE);
    this.#changes[index] = impulse - rows[index];
    rows[index] = impulse;
  }

  #solveFree(row: JointRow): void {
    const { joint, layout, rows } = this.active;
    let speed = -this.#need[row.index];
    for (const { index, carry } of rows) {
      if (index >= layout.locked && index < row.index)
        speed += scale(this.#changes[index], carry[row.index]);
    }
    this.#speed = clampAbs(speed, MAX_NEED);
    if (joint.kind === "motor") {
      this.#solveMotorJoint(row);
      return;
    }
    const isPosition = row.index === layout.positionRow;
    const isLimited = isPosition && joint.limited;
    const least = isLimited ? this.#away(row.index, row.position - joint.lower) : -MAX_NEED;
    const most = isLimited ? -this.#away(row.index, joint.upper - row.position) : MAX_NEED;
    if (isPosition && joint.springHz > 0) this.#solveSpring(row);
    if (row.index === layout.motorRow) this.#solveMotor(row, least, most);
    if (isLimited) this.#solveLimit(row, least, most);
  }

  /** [joints.spring] */
  #solveSpring(row: JointRow): void {
    const { joint, impulses } = this.active;
    const wanted = this.#sprung(row, joint.rest, 0, impulses.spring);
    impulses.spring = this.#settle(row, wanted, impulses.spring, MAX_JOINT_IMPULSE);
  }

  /** [joints.motor] */
  #solveMotor(row: JointRow, least: number, most: number): void {
    const { active } = this;
    const { joint, impulses } = active;
    const goal = Math.min(Math.max(active.asSpeed(row.index, joint.motorSpeed), least), most);
    const wanted = this.#toReach(row, goal, impulses.motor);
    impulses.motor = this.#settle(row, wanted, impulses.motor, active.strengthOf(row.index));
  }

  /** [joints.limit] */
  #solveLimit(row: JointRow, least: number, most: number): void {
    const { rows } = this.active.impulses;
    const held = rows[row.index];
    const rigid =
      Math.max(this.#toReach(row, least, held), 0) + Math.min(this.#toReach(row, most, held), 0);
    const wanted = this.#isSoft ? rigid - this.#givenUp(rigid) : rigid;
    rows[row.index] = this.#settle(row, wanted, held, MAX_JOINT_IMPULSE);
  }

  /** [joints.motor-joint] */
  #solveMotorJoint(row: JointRow): void {
    const { joint, impulses, strengths } = this.active;
    const { index } = row;
    const held = impulses.rows[index];
    const goal = this.#motorJointGoal(index);
    const wanted =
      joint.springHz > 0 ? this.#sprung(row, 0, goal, held) : this.#toReach(row, goal, held);
    const most = index === 2 ? strengths.motorTorque : MAX_JOINT_IMPULSE;
    impulses.rows[index] = this.#settle(row, wanted, held, most);
    if (index === 1) this.#limitMotorForce();
  }

  /** [joints.motor-joint] */
  #motorJointGoal(index: RowIndex): number {
    const { joint, facingA } = this.active;
    if (index === 2) return clampAbs(this.active.asSpeed(index, joint.motorSpeed), MAX_NEED);
    const { x, y } = rotate(joint.motorVelocity, facingA);
    return index === 0 ? x : y;
  }

  /** [joints.motor-joint] */
  #limitMotorForce(): void {
    const { rows } = this.active.impulses;
    const { x, y } = limitSpeed(vector(rows[0], rows[1]), this.active.strengths.motorForce);
    this.#changes[0] += x - rows[0];
    this.#changes[1] += y - rows[1];
    rows[0] = x;
    rows[1] = y;
  }

  /** The impulse of a spring that pulls to a position and damps to a speed. [joints.spring] */
  #sprung(row: JointRow, position: number, goal: number, held: number): number {
    const { spring, startPositions } = this.active;
    const pull = this.active.asSpeed(
      row.index,
      scale(position - startPositions[row.index], spring.pull),
    );
    return (
      scale(clampAbs(pull, MAX_NEED), row.mass) +
      scale(this.#toReach(row, goal, held), spring.damping)
    );
  }

  /** The least speed away from a limit that is `gap` away. [joints.limit] */
  #away(index: RowIndex, gap: number): number {
    if (gap > 0) return clampAbs(-this.#cover(index, gap), MAX_NEED);
    return this.#isSoft ? pullBack(-this.#cover(index, gap)) : 0;
  }

  #toReach({ index, mass }: JointRow, goal: number, held: number): number {
    return held + scale(goal - this.#speed, mass) - this.#changes[index];
  }

  /** It gives the new value of the impulse that was `held`. */
  #settle({ index }: JointRow, wanted: number, held: number, most: number): number {
    const impulse = clampAbs(wanted, most);
    this.#changes[index] += impulse - held;
    return impulse;
  }

  /** The speed that covers a distance in one substep. */
  #cover(index: RowIndex, distance: number): number {
    return this.active.asSpeed(index, distance * this.active.hz);
  }

  #givenUp(impulse: number): number {
    return shiftRound(impulse, 4 + this.active.effort);
  }

  #yieldsBySpeed(index: RowIndex): boolean {
    const { angleRow, motorRow } = this.active.layout;
    return index !== angleRow && motorRow !== null && this.active.strengthOf(motorRow) > 0;
  }
}

function pullBack(speed: number): number {
  return clampAbs(shiftRound(speed, 2), 2_000_000);
}
