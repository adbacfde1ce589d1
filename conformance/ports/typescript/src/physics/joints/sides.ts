/** What each body brings to a joint. [joints.sides] */

import { RADIAN, turned } from "../../math/angle.js";
import * as int64 from "../../math/int64.js";
import { clamp, divFloor, divNearest } from "../../math/integer.js";
import { mulDivNearest, mulDivTrunc } from "../../math/products.js";
import {
  add,
  clampEach,
  dot,
  length,
  mapEach,
  rotate,
  rotation,
  subtract,
  type Vector,
} from "../../math/vector.js";
import type { Actor } from "../tick/actor.js";
import { shareOf, WHOLE_SHARE } from "../tick/rows.js";
import type { Joint } from "./joint.js";
import { slides } from "./kinds.js";

interface End {
  readonly actor: Actor;
  /** From the body's centre, in its axes. */
  readonly anchor: Vector;
}

export interface Side extends End {
  /** The body's R, or 0 if it is static. */
  readonly radius: number;
  /** The part of an impulse that moves this body, with 28 fractional bits. */
  readonly share: number;
  /** The longest lever that its rows may have. */
  readonly reach: number;
  /** Its share times its turn factor, with 24 fractional bits. */
  weight: number;
}

export interface Sides {
  readonly a: Side;
  readonly b: Side;
  /** The reduced mass of the two bodies, with 10 fractional bits. */
  readonly mass: number;
  /** The distance at which the angle row measures spin as a speed. */
  readonly turnRadius: number;
}

/** Where a joint's two ends are at one moment. */
export interface Stance {
  readonly angleA: number;
  readonly angleB: number;
  readonly facingA: Vector;
  readonly leverA: Vector;
  readonly leverB: Vector;
  /** From a's anchor to b's. */
  readonly apart: Vector;
}

const MAX_REACH = 1_300_000;
const MAX_TURN_RADIUS = 1_000_000;

/** At the start of a tick. */
export function sidesOf(joint: Joint, actorA: Actor, actorB: Actor, hz: number): Sides {
  const endA = { actor: actorA, anchor: subtract(joint.anchorA, actorA.structure.centre) };
  const endB = { actor: actorB, anchor: subtract(joint.anchorB, actorB.structure.centre) };
  const { leverA, leverB } = stanceOf(joint, endA, endB, hz);
  const shareA = actorA.isDynamic && !actorB.isDynamic ? WHOLE_SHARE : shareOf(actorA, actorB);
  const a = sideOf(endA, leverA, shareA);
  const b = sideOf(endB, leverB, WHOLE_SHARE - shareA);
  const turnRadius = clamp(Math.min(gyrationOf(a), gyrationOf(b)), 1000, MAX_TURN_RADIUS);
  return { a, b, mass: reducedMass(actorA, actorB), turnRadius };
}

/** After the substeps so far, of which there are `hz` in a second. [joints.substeps] */
export function stanceOf(joint: Joint, a: End, b: End, hz: number): Stance {
  const [angleA, angleB] = [angleNow(a.actor, hz), angleNow(b.actor, hz)];
  const facingA = rotation(angleA);
  const leverA = rotate(a.anchor, facingA);
  const leverB = rotate(b.anchor, rotation(angleB));
  const between = subtract(
    add(centreNow(b.actor, hz), leverB),
    add(centreNow(a.actor, hz), leverA),
  );
  const apart = clampEach(between, 2 ** 25);
  return {
    angleA,
    angleB,
    facingA,
    leverA: slides(joint) ? add(leverA, apart) : leverA,
    leverB,
    apart,
  };
}

function centreNow({ centre, travelled }: Actor, hz: number): Vector {
  return add(
    centre,
    mapEach(travelled, (sum) => divNearest(sum, hz)),
  );
}

function angleNow({ body, travelled, radius }: Actor, hz: number): number {
  return turned(body.angle, mulDivNearest(travelled.rim, RADIAN, radius * hz));
}

function sideOf({ actor, anchor }: End, lever: Vector, share: number): Side {
  if (actor.body.type === "static") return { actor, anchor, radius: 0, share, reach: 0, weight: 0 };
  const { radius } = actor;
  const reach = Math.min(Math.max(length(lever), radius), MAX_REACH);
  return { actor, anchor, radius, share, reach, weight: 0 };
}

function reducedMass(a: Actor, b: Actor): number {
  const [massA, massB] = [a.body.mass, b.body.mass];
  if (a.isDynamic && b.isDynamic) return divNearest(massA * massB * 1024, massA + massB);
  return (a.isDynamic ? massA : massB) * 1024;
}

function gyrationOf({ actor, anchor, radius, share }: Side): number {
  const { turnFactor } = actor.structure;
  if (turnFactor === 0) return MAX_TURN_RADIUS;
  const square =
    BigInt(mulDivTrunc(radius * radius, 1024, turnFactor) * 1024) + dot(anchor, anchor);
  return Number(int64.isqrt((square * 65536n) / BigInt(Math.max(divFloor(share, 4096), 1))));
}
