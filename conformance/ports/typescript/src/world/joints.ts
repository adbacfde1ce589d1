/** The commands that add, change and remove a joint. [joints.commands] */

import { ensure, fail } from "../errors.js";
import { deepEqual, putSorted } from "../lists.js";
import { UINT32_MAX } from "../math/integer.js";
import { findJoint, MAX_JOINTS, type Joint } from "../physics/joints/joint.js";
import { isLegalJoint } from "../physics/joints/limits.js";
import { disturbEnds, forgetImpulses, forgetJoint, named } from "./bodies.js";
import { ensureRevision2, type State } from "./state.js";

export function addJoint(state: State, joint: Joint): void {
  ensureRevision2(state);
  ensureUsable(state, joint);
  ensure(state.joints.length < MAX_JOINTS && state.nextId < UINT32_MAX, "too_many_bodies");
  state.joints.push({ ...joint, id: state.nextId });
  state.nextId += 1;
  disturbEnds(state, joint);
}

export function setJoint(state: State, joint: Joint): void {
  const old = namedJoint(state, joint.id);
  ensureUsable(state, joint);
  if (deepEqual(old, joint)) return;
  putSorted(state.joints, ({ id }) => id - joint.id, joint);
  disturbEnds(state, old);
  disturbEnds(state, joint);
  if (joint.kind !== old.kind || joint.a !== old.a || joint.b !== old.b)
    forgetImpulses(state, joint.id);
}

export function removeJoint(state: State, id: number): void {
  disturbEnds(state, namedJoint(state, id));
  forgetJoint(state, id);
}

export function namedJoint({ joints }: State, id: number): Joint {
  return findJoint(joints, id) ?? fail("no_such_joint");
}

/** [joints.legal] */
function ensureUsable(state: State, joint: Joint): void {
  const [a, b] = [named(state, joint.a), named(state, joint.b)];
  ensure(isLegalJoint(joint, a, b), "out_of_range");
  ensure(a.type === "dynamic" || b.type === "dynamic", "not_dynamic");
}
