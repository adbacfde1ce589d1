/** Solving one contact. Each function acts on the pair of motions that the stage names. */

import { itemAt } from "../../lists.js";
import { scale } from "../../math/fixed.js";
import { clamp, clampAbs, shiftRound } from "../../math/integer.js";
import { mulAddShiftRound, mulShiftRound } from "../../math/products.js";
import type { MotionName } from "./actor.js";
import type { Contact, PerPoint } from "./contact.js";
import { accelerate, type Motion } from "./motion.js";
import { SHARE_BITS, type Row, type Rows } from "./rows.js";

/** The part of a contact that the solver needs: its rows, and the named motions of its bodies. */
export interface Constraint<Name extends MotionName> {
  readonly rows: Rows;
  readonly a: Readonly<Record<NoInfer<Name>, Motion>>;
  readonly b: Readonly<Record<NoInfer<Name>, Motion>>;
}

/** An opening speed so low that no point needs an impulse to reach it. */
export const NO_GOAL = -(2 ** 28);
export const MAX_IMPULSE = 2 ** 26;

/** The sum has at most 50 bits. [physics.row-speed] */
export function rowSpeed<Name extends MotionName>(
  contact: Constraint<Name>,
  row: Row,
  dx: number,
  dy: number,
  motion: Name,
): number {
  const a = contact.a[motion];
  const b = contact.b[motion];
  return shiftRound((b.x - a.x) * dx + (b.y - a.y) * dy + b.rim * row.armB - a.rim * row.armA, 20);
}

/** It is positive while the bodies part at that row's point. [physics.row-speed] */
export function opening<Name extends MotionName>(
  contact: Constraint<Name>,
  row: Row,
  motion: Name,
): number {
  const { normal } = contact.rows;
  return rowSpeed(contact, row, normal.x, normal.y, motion);
}

/** [physics.row-speed] [shapes.conveyor] */
function sliding<Name extends MotionName>(contact: Constraint<Name>, motion: Name): number {
  const { normal, tangent, surfaceSpeed } = contact.rows;
  return rowSpeed(contact, tangent, -normal.y, normal.x, motion) - surfaceSpeed;
}

/**
 * The change in one component of a motion. [physics.apply]
 *
 * [shapes.rows] clamps a change of rim speed to ±2^30, which cannot affect the clamped sum.
 */
export function change(impulse: number, push: number): number {
  return mulShiftRound(impulse, push, SHARE_BITS);
}

/** Ties round up, so a's change is negated after rounding and not before. [physics.apply] */
export function applyNormal<Name extends MotionName>(
  contact: Constraint<Name>,
  p0: number,
  p1: number,
  motion: Name,
): void {
  const { pushA, pushB, points } = contact.rows;
  const first = itemAt(points, 0);
  const second = points[1] ?? first;
  const sum = p0 + p1;
  const rimA = mulAddShiftRound(p0, first.turnA, p1, second.turnA, SHARE_BITS);
  const rimB = mulAddShiftRound(p0, first.turnB, p1, second.turnB, SHARE_BITS);
  accelerate(contact.a[motion], -change(sum, pushA.x), -change(sum, pushA.y), -rimA);
  accelerate(contact.b[motion], change(sum, pushB.x), change(sum, pushB.y), rimB);
}

/** [physics.apply] */
export function applyTangent<Name extends MotionName>(
  { a, b, rows }: Constraint<Name>,
  p: number,
  motion: Name,
): void {
  const { pushA, pushB, tangent } = rows;
  accelerate(a[motion], -change(p, -pushA.y), -change(p, pushA.x), -change(p, tangent.turnA));
  accelerate(b[motion], change(p, -pushB.y), change(p, pushB.x), change(p, tangent.turnB));
}

/** Changes `held` to `wanted`, applies the difference, and gives its size. [physics.apply] */
export function settle(
  contact: Contact,
  wanted: Readonly<PerPoint>,
  held: PerPoint,
  motion: MotionName,
): number {
  const more0 = wanted[0] - held[0];
  const more1 = wanted[1] - held[1];
  applyNormal(contact, more0, more1, motion);
  held[0] = wanted[0];
  held[1] = wanted[1];
  return Math.max(Math.abs(more0), Math.abs(more1));
}

/** A contact can only push. [physics.solve-normal] */
function bound(impulse: number): number {
  return clamp(impulse, 0, MAX_IMPULSE);
}

/** The totals that bring each point's opening speed up to its goal. [physics.solve-normal] */
export function normalImpulses<Name extends MotionName>(
  contact: Constraint<Name>,
  goals: Readonly<PerPoint>,
  held: Readonly<PerPoint>,
  motion: Name,
): PerPoint {
  const { points, coupling, carry, pairMass } = contact.rows;
  const first = itemAt(points, 0);
  const second = points[1];
  const need0 = goals[0] - opening(contact, first, motion);
  if (second === undefined) return [bound(held[0] + scale(need0, first.mass)), 0];

  const need1 = goals[1] - opening(contact, second, motion);
  const guess = bound(held[0] + scale(need0 - scale(need1, carry), pairMass));
  const p1 = bound(held[1] + scale(need1 - scale(guess - held[0], coupling), second.mass));
  const p0 = bound(held[0] + scale(need0 - scale(p1 - held[1], coupling), first.mass));
  return [p0, p1];
}

/**
 * Settles a contact's `totals` toward some goals, and gives the size of the change.
 * [physics.solve-normal]
 */
export function solveTotals(
  contact: Contact,
  goals: Readonly<PerPoint>,
  motion: MotionName,
): number {
  const wanted = normalImpulses(contact, goals, contact.totals, motion);
  return settle(contact, wanted, contact.totals, motion);
}

/** The total that stops the sliding, or as much as the grip allows. [physics.solve-friction] */
export function frictionImpulse<Name extends MotionName>(
  contact: Constraint<Name>,
  pressing: Readonly<PerPoint>,
  held: number,
  motion: Name,
): number {
  const { friction, tangent } = contact.rows;
  const grip = Math.min(scale(pressing[0] + pressing[1], friction), MAX_IMPULSE);
  return clampAbs(held - scale(sliding(contact, motion), tangent.mass), grip);
}
