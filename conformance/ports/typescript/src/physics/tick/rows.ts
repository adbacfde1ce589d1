/**
 * How a contact's bodies answer an impulse. [physics.rows]
 *
 * The solver has no unit of mass or length. An *impulse* is the relative speed that it would give
 * through both centres, and an *arm* is a lever divided by the body's radius.
 */

import { ONE, ratio, scale } from "../../math/fixed.js";
import { clampAbs, divNearest, isqrt, shiftRound } from "../../math/integer.js";
import { add, along, perp, subtract, type Vector } from "../../math/vector.js";
import { turnFactor } from "../body.js";
import { until } from "../geometry/figure.js";
import { nearestPoint, pointOnB } from "../geometry/manifold.js";
import type { Actor } from "./actor.js";
import type { Meeting } from "./contact.js";

/** Shares, pushes and turns have this many fractional bits. All else is Q20. */
export const SHARE_BITS = 28;
const WHOLE_SHARE = 1 << SHARE_BITS;

export interface Row {
  readonly armA: number;
  readonly armB: number;
  /** The rim speed that each body gets from an impulse of 1. */
  readonly turnA: number;
  readonly turnB: number;
  /** The speed along the row that an impulse of 1 gives. */
  readonly response: number;
  /** The inverse of the response. */
  readonly mass: number;
}

/** How two points act on each other. With one point, all are 0. */
interface Coupling {
  readonly coupling: number;
  readonly carry: number;
  readonly pairMass: number;
}

export interface Rows extends Coupling {
  readonly normal: Vector;
  /** The velocity that each body gets from an impulse of 1. */
  readonly pushA: Vector;
  readonly pushB: Vector;
  readonly points: readonly Row[];
  readonly tangent: Row;
  readonly friction: number;
  readonly restitution: number;
}

export function rowsOf({ a, b, time, manifold }: Meeting): Rows {
  const { normal } = manifold;
  const shareA = a.isDynamic ? divNearest(b.body.mass * WHOLE_SHARE, a.body.mass + b.body.mass) : 0;
  const shareB = WHOLE_SHARE - shareA;
  const row = (armA: number, armB: number): Row =>
    makeRow(armA, armB, shareA * turnFactor(a.body), shareB * turnFactor(b.body));

  const points = manifold.points.map(({ onA }) =>
    row(arm(a, time, onA, normal, 0), arm(b, time, onA, normal, 0)),
  );
  const nearest = nearestPoint(manifold.points);
  const tangent = row(
    arm(a, time, nearest.onA, perp(normal), ONE),
    arm(b, time, pointOnB(nearest, normal), perp(normal), -ONE),
  );
  const { coupling, carry, pairMass } = couple(points);
  return {
    normal,
    pushA: along(normal, shareA),
    pushB: along(normal, shareB),
    points,
    tangent,
    coupling,
    carry,
    pairMass,
    // [physics.materials]
    friction: ratio(isqrt(a.body.friction * b.body.friction * ONE), 1_024_000),
    restitution: ratio(Math.max(a.body.restitution, b.body.restitution), 1000),
  };
}

/** A circle's arm is known exactly, so the caller gives it. */
function arm(actor: Actor, time: number, at: Vector, direction: Vector, ifCircle: number): number {
  if (actor.body.type === "static") return 0;
  if (actor.shape.kind === "circle") return ifCircle;
  const lever = subtract(at, add(actor.position, until(actor.path, time).move));
  return clampAbs(divNearest(lever.x * direction.y - lever.y * direction.x, actor.radius), ONE);
}

function makeRow(armA: number, armB: number, turnShareA: number, turnShareB: number): Row {
  const turnA = scale(turnShareA, armA);
  const turnB = scale(turnShareB, armB);
  const response = respond(turnA, turnB, armA, armB);
  return { armA, armB, turnA, turnB, response, mass: ratio(ONE, response) };
}

/** The speed at some arms from an impulse of 1 with some turns. The sum has under 51 bits. */
function respond(turnA: number, turnB: number, armA: number, armB: number): number {
  return ONE + shiftRound(turnA * armA + turnB * armB, SHARE_BITS);
}

function couple([first, second]: readonly Row[]): Coupling {
  if (first === undefined || second === undefined) return { coupling: 0, carry: 0, pairMass: 0 };
  const coupling = respond(first.turnA, first.turnB, second.armA, second.armB);
  const carry = ratio(coupling, second.response);
  const pairMass = ratio(ONE, Math.max(first.response - scale(coupling, carry), 4096));
  return { coupling, carry, pairMass };
}
