/** Stage 8: the joints that remain, their new cache, and the events of those that broke. */

import type { Tick } from "../tick/tick.js";
import { bareEvent, FIRST_PIECES, type PhysicsEvent } from "../world.js";
import { compareCachedJoints, listImpulses, type CachedJoint, type Joint } from "./joint.js";

interface JointReview {
  readonly joints: Joint[];
  readonly jointCache: CachedJoint[];
  readonly events: PhysicsEvent[];
}

/** [joints.finish] */
export function reviewJoints({ world, activeJoints, joints: intact }: Tick): JointReview {
  const activeIds = new Set(activeJoints.map(({ joint }) => joint.id));
  const broken = new Set(activeJoints.filter((active) => active.broken).map(({ joint }) => joint));
  const resting = world.jointCache.filter(({ key }) => !activeIds.has(key.joint));
  const renewed = intact
    .filter(({ impulses }) => listImpulses(impulses).some((impulse) => impulse !== 0))
    .map(({ joint, impulses }) => ({ key: { b: joint.b, joint: joint.id }, impulses }));
  return {
    joints: world.joints.filter((joint) => !broken.has(joint)),
    jointCache: [...resting, ...renewed].sort(compareCachedJoints),
    events: [...broken].map(breakEvent),
  };
}

function breakEvent({ id, a, b }: Joint): PhysicsEvent {
  return { ...bareEvent("joint_break", { a, b, ...FIRST_PIECES }), joint: id };
}
