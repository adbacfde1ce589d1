/**
 * How a contact's bodies answer an impulse. [physics.rows]
 *
 * The solver has no unit of mass or length. An *impulse* is the relative speed that it would give
 * through both centres, and an *arm* is a lever divided by the body's radius.
 */

import { ONE, ratio, scale } from "../../math/fixed.js";
import { clampAbs, divNearest, divTrunc, isqrt } from "../../math/integer.js";
import { mulAddShiftRound } from "../../math/products.js";
import { add, along, perp, shortCross, subtract, type Vector } from "../../math/vector.js";
import { until } from "../geometry/figure.js";
import { nearestPoint, pointOnB } from "../geometry/manifold.js";
import type { Actor, ActorPiece } from "./actor.js";
import type { Meeting } from "./contact.js";

/** Shares, pushes and turns have this many fractional bits. All else is Q20. */
export const SHARE_BITS = 28;
export const WHOLE_SHARE = 1 << SHARE_BITS;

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
  /** The sliding speed that friction aims for. [shapes.conveyor] */
  readonly surfaceSpeed: number;
}

/** The part of an impulse that moves a, where b is dynamic. The rest moves b. */
export function shareOf(a: Actor, b: Actor): number {
  return a.isDynamic ? divNearest(b.body.mass * WHOLE_SHARE, a.body.mass + b.body.mass) : 0;
}

export function rowsOf({ a, b, time, manifold }: Meeting, revision: number): Rows {
  const { normal } = manifold;
  const shareA = shareOf(a.actor, b.actor);
  const shareB = WHOLE_SHARE - shareA;
  const row = (armA: number, armB: number): Row => makeRow(a.actor, b.actor, armA, armB, revision);

  const points = manifold.points.map(({ onA }) =>
    row(pointArm(a, time, onA, normal), pointArm(b, time, onA, normal)),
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
    friction: ratio(isqrt(a.friction * b.friction * ONE), 1_024_000),
    restitution: ratio(Math.max(a.restitution, b.restitution), 1000),
    surfaceSpeed: a.surfaceSpeed + b.surfaceSpeed,
  };
}

export function makeRow(a: Actor, b: Actor, armA: number, armB: number, revision: number): Row {
  const shareA = shareOf(a, b);
  const turnA = turnOf(a, shareA, armA, revision);
  const turnB = turnOf(b, WHOLE_SHARE - shareA, armB, revision);
  const response = respond(turnA, turnB, armA, armB);
  return { armA, armB, turnA, turnB, response, mass: ratio(ONE, response) };
}

/** A round piece at its body's centre is pushed straight through that centre. [shapes.rows] */
function pointArm(piece: ActorPiece, time: number, at: Vector, normal: Vector): number {
  const { shape } = piece;
  return shape.kind === "piece" && shape.coreRadius === 0 ? 0 : arm(piece, time, at, normal, 0);
}

/** A circle's arm is known exactly, so the caller gives it. */
function arm(
  piece: ActorPiece,
  time: number,
  at: Vector,
  direction: Vector,
  ifCircle: number,
): number {
  if (piece.body.type === "static") return 0;
  if (piece.shape.kind === "circle") return ifCircle;
  const lever = subtract(at, add(piece.position, until(piece.path, time).move));
  return clampAbs(divNearest(shortCross(lever, direction), piece.actor.radius), ONE);
}

/** Revision 2 has greater turn factors, and drops three bits to make room. [shapes.rows] */
function turnOf({ turnFactor }: Actor, share: number, rowArm: number, revision: number): number {
  if (revision === 1) return scale(share * (turnFactor / ONE), rowArm);
  return 8 * scale(divTrunc(scale(share, turnFactor), 8), rowArm);
}

/** The speed at some arms from an impulse of 1 with some turns. */
function respond(turnA: number, turnB: number, armA: number, armB: number): number {
  return ONE + mulAddShiftRound(turnA, armA, turnB, armB, SHARE_BITS);
}

function couple([first, second]: readonly Row[]): Coupling {
  if (first === undefined || second === undefined) return { coupling: 0, carry: 0, pairMass: 0 };
  const coupling = respond(first.turnA, first.turnB, second.armA, second.armB);
  const carry = ratio(coupling, second.response);
  const pairMass = ratio(ONE, Math.max(first.response - scale(coupling, carry), 4096));
  return { coupling, carry, pairMass };
}
