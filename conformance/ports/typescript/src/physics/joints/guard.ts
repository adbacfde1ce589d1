/** A body whose path is cut holds back the bodies that are joined to it. [joints.guard] */

import { ONE, ratio } from "../../math/fixed.js";
import { length } from "../../math/vector.js";
import { arcLength, isNoPath } from "../geometry/figure.js";
import type { Actor } from "../tick/actor.js";
import type { ActiveJoint } from "./active-joint.js";

/** How far a follower may go on after its leader has stopped. */
const SLACK = 1000;

export function holdBackFollowers(joints: readonly ActiveJoint[]): void {
  for (let changed = true; changed;) {
    changed = false;
    for (const { a, b } of joints) {
      if (follow(a.actor, b.actor)) changed = true;
      if (follow(b.actor, a.actor)) changed = true;
    }
  }
}

/** It says whether it changed anything. */
function follow(leader: Actor, follower: Actor): boolean {
  if (!follower.isDynamic || leader.held >= ONE || isNoPath(leader.path)) return false;
  const { body, path, radius } = follower;
  const swing = body.shape.kind === "circle" ? 0 : arcLength(path.turn, radius);
  const travel = length(path.move) + swing;
  if (travel <= SLACK) return false;
  const time = leader.held + ratio(SLACK, travel);
  if (time >= follower.held) return false;
  follower.held = time;
  return true;
}
