/** Which joints a tick solves, in which order and how often. */

import { addTo } from "../../lists.js";
import { isZero } from "../../math/vector.js";
import type { Actor } from "../tick/actor.js";
import { Palette } from "../tick/order.js";
import type { Tick } from "../tick/tick.js";
import { ActiveJoint } from "./active-joint.js";
import type { Joint } from "./joint.js";
import { hasMotor } from "./kinds.js";

export const MAX_EFFORT = 4;

/** The masses in a group of joined bodies. */
interface Spread {
  lightest: number;
  heaviest: number;
}

/** [joints.active] [joints.order] */
export function activateJoints(tick: Tick): void {
  const { joints, jointCache } = tick.world;
  const isLive = (actor: Actor): boolean => actor.isDynamic && actor.isAwake;
  tick.activeJoints = joints.flatMap((joint) => {
    const [a, b] = [tick.actorOf(joint.a), tick.actorOf(joint.b)];
    if (!isLive(a) && !isLive(b)) return [];
    return new ActiveJoint(joint, a, b, tick.substeps * tick.rate, jointCache);
  });

  const palette = new Palette();
  const spreads = spreadsOf(tick.activeJoints);
  for (const active of tick.activeJoints) {
    const { a, b, joint } = active;
    markJointed(a.actor, joint);
    markJointed(b.actor, joint);
    active.colour = palette.take(a.actor, b.actor);
    active.effort = effortOf(active, spreads.get(a.actor) ?? spreads.get(b.actor));
  }
  // The sort is stable, which keeps each colour in id order.
  tick.joints = tick.activeJoints.toSorted((first, second) => first.colour - second.colour);
}

/** [joints.active] */
function markJointed(actor: Actor, joint: Joint): void {
  if (!actor.isDynamic) return;
  actor.jointed = true;
  actor.motored ||= hasMotor(joint) && (joint.motorSpeed !== 0 || !isZero(joint.motorVelocity));
}

/** For each dynamic body that is joined to another. [joints.effort] */
function spreadsOf(joints: readonly ActiveJoint[]): Map<Actor, Spread> {
  const neighbours = new Map<Actor, Actor[]>();
  for (const { a, b } of joints) {
    if (!a.actor.isDynamic || !b.actor.isDynamic) continue;
    addTo(neighbours, a.actor, b.actor);
    addTo(neighbours, b.actor, a.actor);
  }
  const spreads = new Map<Actor, Spread>();
  for (const first of neighbours.keys()) {
    if (spreads.has(first)) continue;
    const spread = { lightest: Infinity, heaviest: 0 };
    const group = new Set([first]);
    // The loop also visits those that it adds.
    for (const actor of group) {
      spread.lightest = Math.min(spread.lightest, actor.body.mass);
      spread.heaviest = Math.max(spread.heaviest, actor.body.mass);
      spreads.set(actor, spread);
      for (const neighbour of neighbours.get(actor) ?? []) group.add(neighbour);
    }
  }
  return spreads;
}

/** There is no spread if the group is a single body. [joints.effort] */
function effortOf({ a, b }: ActiveJoint, spread: Spread | undefined): number {
  const turning = [a, b].filter(({ actor }) => actor.isDynamic && !actor.body.lockRotation);
  const isEnough = (effort: number): boolean =>
    (spread === undefined || spread.heaviest < spread.lightest * (8 << (2 * effort))) &&
    turning.every(({ reach, radius }) => reach < radius * (2 << effort));
  let effort = 0;
  while (effort < MAX_EFFORT && !isEnough(effort)) effort++;
  return effort;
}
