/** The joints in stages 4 and 6, which only keep their locked rows. [joints.hold] */

import { scale } from "../../math/fixed.js";
import { clampAbs } from "../../math/integer.js";
import type { MotionName } from "../tick/actor.js";
import type { ActiveJoint } from "./active-joint.js";
import { MAX_JOINT_IMPULSE, type PerRow } from "./joint.js";
import type { JointRow } from "./rows.js";
import { applyJoint, eliminate, speedOf, substitute } from "./solver.js";

export function resetHold(joint: ActiveJoint, goalOf: (row: JointRow) => number): void {
  for (const row of joint.rows) joint.goals[row.index] = goalOf(row);
  joint.totals = [0, 0, 0];
}

/** It says whether it changed anything. */
export function hold(joint: ActiveJoint, motion: MotionName): boolean {
  const { rows, goals, totals } = joint;
  const need: PerRow = [0, 0, 0];
  const changes: PerRow = [0, 0, 0];
  for (const row of rows) need[row.index] = goals[row.index] - speedOf(joint, row, motion);
  eliminate(joint, need);
  substitute(joint, need, changes);
  for (const { index } of rows) {
    changes[index] = clampAbs(totals[index] + changes[index], MAX_JOINT_IMPULSE) - totals[index];
    totals[index] += changes[index];
  }
  applyJoint(joint, changes, motion);
  return changes.some((change) => change !== 0);
}

/** [joints.bounce] */
export function prepareJointBounce(joint: ActiveJoint): void {
  resetHold(joint, (row) => speedOf(joint, row, "end"));
}

/**
 * A joint that can break is left to the substeps. It says whether it changed anything.
 * [joints.bounce]
 */
export function passBounceOn(joint: ActiveJoint): boolean {
  const { breakForce, breakTorque } = joint.strengths;
  const [a, b] = [joint.a.actor, joint.b.actor];
  if (breakForce > 0 || breakTorque > 0 || !(a.bounced || b.bounced)) return false;
  if (!hold(joint, "end")) return false;
  joint.left = Math.max(a.bouncedFor, b.bouncedFor);
  for (const actor of [a, b].filter(({ isDynamic }) => isDynamic)) {
    actor.bounced = true;
    actor.bouncedFor = joint.left;
  }
  return true;
}

/** [joints.bounce] */
export function finishJointBounce(joint: ActiveJoint): void {
  const { totals, left } = joint;
  if (totals.every((total) => total === 0)) return;
  applyJoint(
    joint,
    [scale(totals[0], left), scale(totals[1], left), scale(totals[2], left)],
    "mean",
  );
}
