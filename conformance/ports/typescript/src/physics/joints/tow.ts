/** A body that is carried tows the bodies that are hinged or welded to it. [joints.tow] */

import { divTrunc } from "../../math/integer.js";
import { add, length, mapEach, ZERO, type Vector } from "../../math/vector.js";
import type { Actor } from "../tick/actor.js";
import type { ActiveJoint } from "./active-joint.js";

/** A leader whose tow is no longer than this tows nothing. */
const LEAST_TOW = 2000;
/** How much shorter a follower's tow is than its leader's. */
const LAG = 1000;
const MAX_TOW = 50_000;

/** `tows` starts with the carried bodies, and gains the towed. It says whether there were any. */
export function towFollowers(joints: readonly ActiveJoint[], tows: Map<Actor, Vector>): boolean {
  const rigid = joints.filter(({ joint }) => joint.kind === "revolute" || joint.kind === "weld");
  const carriedCount = tows.size;
  for (let count = 0; count < tows.size;) {
    count = tows.size;
    for (const { a, b } of rigid) {
      tow(a.actor, b.actor, tows);
      tow(b.actor, a.actor, tows);
    }
  }
  return tows.size > carriedCount;
}

function tow(leader: Actor, follower: Actor, tows: Map<Actor, Vector>): void {
  if (!follower.isDynamic || tows.has(follower)) return;
  const lead = tows.get(leader) ?? ZERO;
  const whole = length(lead);
  if (whole <= LEAST_TOW) return;
  const distance = Math.min(whole - LAG, MAX_TOW);
  const extra = mapEach(lead, (component) => divTrunc(component * distance, whole));
  tows.set(follower, extra);
  follower.path = { ...follower.path, move: add(follower.path.move, extra) };
}
