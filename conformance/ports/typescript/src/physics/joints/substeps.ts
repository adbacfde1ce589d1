/** The joints in the substeps. [joints.substeps] */

import { wideProduct } from "../../math/products.js";
import { dot } from "../../math/vector.js";
import { accelerate } from "../tick/motion.js";
import type { Tick } from "../tick/tick.js";
import { MAX_EFFORT } from "./activate.js";
import type { ActiveJoint } from "./active-joint.js";
import type { PerRow } from "./joint.js";
import { JointPass, type PassKind } from "./pass.js";
import { applyJoint, linearImpulse } from "./solver.js";

/** The impulses of a taut chain cancel out, so the motions are clamped only after all of them. */
export function warmStartJoints({ joints, movers }: Tick): void {
  if (joints.length === 0) return;
  for (const joint of joints) {
    for (const { index, position } of joint.rows) joint.startPositions[index] = position;
    applyJoint(joint, joint.wholeImpulses(), "now", 2 ** 29);
  }
  for (const { now } of movers) accelerate(now, 0, 0, 0);
}

export function solveJoints(tick: Tick, kind: PassKind): void {
  for (let round = 0; round < 1 << MAX_EFFORT; round++) {
    const due = tick.joints.filter(({ effort }) => 1 << effort > round);
    if (due.length === 0) return;
    for (const joint of due) {
      new JointPass(joint, kind).run();
      breakIfOverloaded(joint);
    }
    if (due.some(({ broken }) => broken)) tick.joints = tick.joints.filter(({ broken }) => !broken);
  }
}

/** [joints.break] */
function breakIfOverloaded(joint: ActiveJoint): void {
  const whole = joint.wholeImpulses();
  if (!isOverloaded(joint, whole)) return;
  applyJoint(joint, [-whole[0], -whole[1], -whole[2]], "now");
  joint.broken = true;
}

/** [joints.break] */
function isOverloaded(joint: ActiveJoint, whole: Readonly<PerRow>): boolean {
  const { breakForce, breakTorque } = joint.strengths;
  const { angleRow } = joint.layout;
  if (breakTorque > 0 && angleRow !== null && Math.abs(whole[angleRow]) >= breakTorque) return true;
  if (breakForce === 0) return false;
  const linear = linearImpulse(joint, whole);
  return dot(linear, linear) >= wideProduct(breakForce, breakForce);
}
