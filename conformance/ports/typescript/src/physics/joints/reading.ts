/** What a joint is doing, for a game to read. [joints.reaction] */

import { fail } from "../../errors.js";
import { clampAbs, divCeil } from "../../math/integer.js";
import { mulDivNearest, mulShiftRound } from "../../math/products.js";
import { add, mapEach, rotate, rotation, type Vector } from "../../math/vector.js";
import { Actor } from "../tick/actor.js";
import { findBody, type World } from "../world.js";
import { ActiveJoint } from "./active-joint.js";
import { findJoint } from "./joint.js";
import { slides } from "./kinds.js";
import { MAX_FORCE } from "./limits.js";
import { measure } from "./rows.js";
import { stanceOf } from "./sides.js";
import { linearImpulse } from "./solver.js";

export interface JointReading {
  /** This and the torque acted on body b in the last tick. */
  readonly force: Vector;
  readonly torque: number;
  readonly translation: number;
  readonly angle: number;
  /** In the world. */
  readonly anchorA: Vector;
  readonly anchorB: Vector;
}

export function readJoint(world: World, id: number): JointReading {
  const active = activate(world, id);
  const { joint, a, b, hz } = active;
  const stance = stanceOf(joint, a, b, hz);
  return {
    ...reactionOf(active),
    translation: measure(slides(joint) ? "along" : "length", joint, active, stance).position,
    angle: measure("angle", joint, active, stance).position,
    anchorA: inWorld(a.actor, joint.anchorA),
    anchorB: inWorld(b.actor, joint.anchorB),
  };
}

function activate(world: World, id: number): ActiveJoint {
  const joint = findJoint(world.joints, id) ?? fail("no_such_joint");
  const actorOf = (body: number): Actor =>
    new Actor(findBody(world, body) ?? fail("no_such_body"), world.geometries);
  const rate = world.settings.tickRate;
  const hz = divCeil(240, rate) * rate;
  const active = new ActiveJoint(joint, actorOf(joint.a), actorOf(joint.b), hz, world.jointCache);
  active.updateRows();
  return active;
}

function reactionOf(active: ActiveJoint): Pick<JointReading, "force" | "torque"> {
  const { layout, mass, hz, turnRadius } = active;
  const whole = active.wholeImpulses();
  const forceOf = (impulse: number): number =>
    mulDivNearest(mulShiftRound(impulse, mass, 10), hz, 1000);
  const atRadius = layout.angleRow === null ? 0 : forceOf(whole[layout.angleRow]);
  return {
    force: mapEach(linearImpulse(active, whole), forceOf),
    torque: mulDivNearest(clampAbs(atRadius, Number(MAX_FORCE)), turnRadius, 1000),
  };
}

function inWorld({ body }: Actor, anchor: Vector): Vector {
  return add(body.position, rotate(anchor, rotation(body.angle)));
}
