/** Stage 5: resting and inelastic contact, and friction. [physics.substeps] */

import { portion } from "../../math/fixed.js";
import { clamp, clampAbs, divTrunc, shiftRound } from "../../math/integer.js";
import { solveJoints, warmStartJoints } from "../joints/substeps.js";
import type { Actor } from "./actor.js";
import { isAny, type Contact, type PerPoint } from "./contact.js";
import { accelerate, MAX_MOTION, motionFrom } from "./motion.js";
import { applyRolling, resistRolling } from "./rolling.js";
import { absorbShocks } from "./shock.js";
import {
  applyNormal,
  applyTangent,
  frictionImpulse,
  NO_GOAL,
  normalImpulses,
  opening,
  settle,
} from "./solver.js";
import type { Tick } from "./tick.js";

export function runSubsteps(tick: Tick): void {
  for (let substep = 0; substep < tick.substeps; substep++) {
    beginSubstep(tick, substep);
    endSubstep(tick, substep);
  }
  for (const { a, b, pushed } of tick.contacts) {
    if (pushed && a.isDynamic) a.pushed = true;
    if (pushed) b.pushed = true;
  }
  // Any other body keeps its exact parabola.
  for (const mover of tick.movers) {
    mover.pushed ||= mover.jointed;
    if (mover.pushed) adoptOutcome(tick, mover);
  }
}

/** Up to the end of the soft passes. [joints.substeps] */
export function beginSubstep(tick: Tick, substep: number): void {
  for (const mover of tick.movers) gainSpeed(tick, mover, substep);
  warmStartJoints(tick);
  for (const contact of tick.forward) {
    applyNormal(contact, contact.impulses[0], contact.impulses[1], "now");
    applyTangent(contact, contact.friction, "now");
    applyRolling(contact, contact.rolling);
  }
  solveJoints(tick, "soft");
  for (const contact of passOrder(tick, substep)) softPass(contact);
  solveJoints(tick, "soft");
}

/** [joints.substeps] */
function endSubstep(tick: Tick, substep: number): void {
  for (const { travelled, now } of tick.movers) {
    travelled.x += now.x;
    travelled.y += now.y;
    travelled.rim += now.rim;
  }
  for (const joint of tick.joints) joint.updateRows();
  solveJoints(tick, "relax");
  solveJoints(tick, "relax");
  for (const contact of passOrder(tick, substep + 1)) rigidPass(contact);
  absorbShocks(tick);
}

/** The orders take turns, so that neither side of a pile is favoured. */
function passOrder(tick: Tick, turn: number): readonly Contact[] {
  return (tick.phase * tick.substeps + turn) % 2 === 0 ? tick.forward : tick.backward;
}

function gainSpeed({ substeps }: Tick, mover: Actor, substep: number): void {
  const { end, gain } = mover;
  if (substep === 0) mover.now = motionFrom((axis) => end[axis] - gain[axis]);
  const part = (total: number): number => portion(total, substep, substeps);
  accelerate(mover.now, part(gain.x), part(gain.y), part(gain.rim));
  mover.now.rim -= clampAbs(mover.now.rim, mover.brake);
}

/** It pushes overlapping bodies apart like a spring. [physics.soft-pass] */
function softPass(contact: Contact): void {
  const { goals, rigidGoals, impulses } = contact;
  let isPressed = false;
  for (const { index, row, room } of contact.points) {
    const roomLeft = room + opening(contact, row, "travelled");
    rigidGoals[index] = clamp(-roomLeft, NO_GOAL, 0);
    goals[index] = roomLeft > 0 ? rigidGoals[index] : springSpeed(-roomLeft);
    isPressed ||= roomLeft <= 0;
  }
  rub(contact);
  const rigid = normalImpulses(contact, goals, impulses, "now");
  const wanted = isPressed ? soften(rigid, contact.a.isDynamic ? 4 : 5) : rigid;
  settle(contact, wanted, impulses, "now");
  contact.pushed ||= isAny(wanted);
}

/** The spring stiffens threefold beyond a depth. [physics.soft-pass] */
export function springSpeed(depth: number): number {
  return Math.min(shiftRound(depth + 2 * Math.max(depth - 2 ** 17, 0), 3), 100_000);
}

/** [physics.soft-pass] */
function soften([p0, p1]: PerPoint, giveBits: number): PerPoint {
  return [p0 - shiftRound(p0, giveBits), p1 - shiftRound(p1, giveBits)];
}

/** It takes back the speed that the soft pass gave to part the bodies. [physics.rigid-pass] */
function rigidPass(contact: Contact): void {
  rub(contact);
  const wanted = normalImpulses(contact, contact.rigidGoals, contact.impulses, "now");
  contact.jolt = settle(contact, wanted, contact.impulses, "now");
  contact.pushed ||= isAny(wanted);
}

/** [physics.solve-friction] */
function rub(contact: Contact): void {
  resistRolling(contact);
  const friction = frictionImpulse(contact, contact.impulses, contact.friction, "now");
  applyTangent(contact, friction - contact.friction, "now");
  contact.friction = friction;
}

/** [physics.solved] */
function adoptOutcome({ substeps }: Tick, mover: Actor): void {
  const { mean, end, gain, travelled } = mover;
  mover.mean = motionFrom((axis) => {
    // The substeps ran as if any bounce had come at the very start of the tick.
    const beforeBounce = mean[axis] - divTrunc(gain[axis], 2) - (end[axis] - gain[axis]);
    return clampAbs(divTrunc(travelled[axis], substeps) + beforeBounce, MAX_MOTION);
  });
  mover.end = mover.now;
}
