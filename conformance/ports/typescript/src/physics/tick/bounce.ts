/** Stage 4: restitution, and whatever a bounce leads to, at the moment of impact. */

import { ratio, scale } from "../../math/fixed.js";
import * as int64 from "../../math/int64.js";
import { clampAbs } from "../../math/integer.js";
import { wideProduct } from "../../math/products.js";
import { finishJointBounce, passBounceOn, prepareJointBounce } from "../joints/hold.js";
import type { Actor } from "./actor.js";
import { isAny, type Contact, type ContactPoint } from "./contact.js";
import type { Row } from "./rows.js";
import {
  applyNormal,
  applyTangent,
  frictionImpulse,
  NO_GOAL,
  opening,
  solveTotals,
  type Constraint,
} from "./solver.js";
import type { Tick } from "./tick.js";

const MAX_ROUNDS = 16;
const MAX_PASSES = 8;
/** An impact that is within this length of a body's earliest one happens with it. */
const SIMULTANEOUS = 50;

export interface Impact {
  /** The closing speed at the moment of impact. */
  readonly speed: number;
  /** What the impact adds to the opening speed. */
  readonly change: number;
  /** The part of the tick that remains. */
  readonly left: number;
}

/** The values other than the rows and the motions that decide a point's impact. */
export interface ImpactConditions {
  readonly gap: number;
  readonly rate: number;
  readonly bounceThreshold: number;
  readonly followsABounce: boolean;
}

type Impacts = ReadonlyMap<ContactPoint, Impact>;

/** [physics.bounce] [joints.bounce] */
export function bounce(tick: Tick): void {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const impacts = findImpacts(tick);
    if (impacts.size === 0) return;
    for (const contact of tick.contacts) setGoals(tick, contact, impacts);
    tick.joints.forEach(prepareJointBounce);
    spreadImpacts(
      tick,
      tick.forward.filter((contact) => contact.striking || contact.loaded),
    );
    for (const contact of tick.forward) {
      if (isAny(contact.totals)) finishBounce(contact);
    }
    tick.joints.forEach(finishJointBounce);
  }
}

/** [physics.impact] */
export function followsBounce({ a, b, impulses }: Contact, point: ContactPoint): boolean {
  return (a.bounced || b.bounced) && impulses[point.index] === 0;
}

/** Also sets each body's `next`. [physics.bounce] */
function findImpacts(tick: Tick): Impacts {
  const impacts = new Map<ContactPoint, Impact>();
  const { tickRate: rate, bounceThreshold } = tick.world.settings;
  for (const mover of tick.movers) mover.next = 0;
  for (const contact of tick.contacts) {
    const { a, b } = contact;
    for (const point of contact.points) {
      const followsABounce = followsBounce(contact, point);
      const conditions = { gap: point.gap, rate, bounceThreshold, followsABounce };
      const impact = impactAt(contact, point.row, conditions);
      if (impact === null) continue;
      impacts.set(point, impact);
      if (a.isDynamic) a.next = Math.max(a.next, impact.left);
      b.next = Math.max(b.next, impact.left);
    }
  }
  return impacts;
}

/** [physics.impact] */
export function impactAt(
  contact: Constraint<"mean" | "end" | "gain">,
  row: Row,
  { gap, rate, bounceThreshold, followsABounce }: ImpactConditions,
): Impact | null {
  const over = -opening(contact, row, "mean") - Math.max(gap, 0) * rate;
  const last = -opening(contact, row, "end");
  if (over <= 0 || last <= 0) return null;

  const gained = -opening(contact, row, "gain");
  const square = wideProduct(last, last) - wideProduct(2 * gained, over);
  const speed = square > 0n ? Number(int64.isqrt(square)) : 0;
  const rebound = scale(speed, contact.rows.restitution);
  const left = ratio(Math.min(2 * over, speed + last), speed + last);
  // A rebound that gravity would undo within two ticks is no bounce.
  if (speed >= bounceThreshold && rebound > Math.max(gained, 0)) {
    return { speed, change: speed + rebound, left };
  }
  return followsABounce ? { speed: last, change: last, left } : null;
}

/** [physics.bounce] */
function setGoals(tick: Tick, contact: Contact, impacts: Impacts): void {
  contact.left = Math.max(contact.a.next, contact.b.next);
  contact.striking = false;
  contact.totals = [0, 0];
  const isDue = ({ speed, left }: Impact): boolean =>
    scale(speed, contact.left - left) <= SIMULTANEOUS * tick.rate;
  for (const point of contact.points) {
    const impact = impacts.get(point);
    const speed = opening(contact, point.row, "end");
    if (impact !== undefined && isDue(impact)) {
      contact.striking = true;
      contact.goals[point.index] = clampAbs(speed + impact.change, -NO_GOAL);
    } else {
      contact.goals[point.index] = contact.impulses[point.index] > 0 ? -Math.abs(speed) : NO_GOAL;
    }
  }
}

/**
 * Loaded contacts take part, so that a blow passes through whatever a body rests on.
 * [physics.bounce]
 */
function spreadImpacts({ joints }: Tick, contacts: readonly Contact[]): void {
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    let changed = false;
    for (const joint of joints) {
      if (passBounceOn(joint)) changed = true;
    }
    for (const contact of contacts) {
      if (solveTotals(contact, contact.goals, "end") === 0) continue;
      const { a, b } = contact;
      changed = true;
      if (!contact.striking) contact.left = Math.max(a.bouncedFor, b.bouncedFor);
      if (a.isDynamic) markBounced(a, contact.left);
      markBounced(b, contact.left);
    }
    if (!changed) return;
  }
}

/** [physics.bounce] */
function markBounced(actor: Actor, left: number): void {
  actor.bounced = true;
  actor.bouncedFor = Math.max(actor.bouncedFor, left);
}

/**
 * An impulse changes `end` in full, and `mean` by the part of the tick that is left.
 * [physics.bounce]
 */
function finishBounce(contact: Contact): void {
  const { totals, left } = contact;
  const friction = frictionImpulse(contact, totals, 0, "end");
  applyTangent(contact, friction, "end");
  applyNormal(contact, scale(totals[0], left), scale(totals[1], left), "mean");
  applyTangent(contact, scale(friction, left), "mean");
  contact.bounced = true;
}
