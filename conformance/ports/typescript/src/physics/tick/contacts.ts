/** Stage 3: which pairs meet, where and when. */

import { ONE, ratio, scale } from "../../math/fixed.js";
import { divNearest } from "../../math/integer.js";
import { keepSkins } from "../character/flight.js";
import { collideAt } from "../geometry/collide.js";
import { nearestPoint } from "../geometry/manifold.js";
import { closing, sweep } from "../geometry/sweep.js";
import { activateJoints } from "../joints/activate.js";
import { isSolid } from "../one-way.js";
import { findContact, totalImpulse } from "../world.js";
import { Contact, isAny, type ContactPoint, type Meeting } from "./contact.js";
import { smoothAllSeams } from "./covers.js";
import { touchPlan } from "./depth.js";
import { findExits } from "./exit.js";
import { orderContacts } from "./order.js";
import { idsOf, startingSeparation, type PiecePair } from "./pairs.js";
import { findEntries, isPassing } from "./passing.js";
import { smoothSeams } from "./seams.js";
import { MAX_IMPULSE, opening } from "./solver.js";
import { stiffen } from "./stiffening.js";
import type { Tick } from "./tick.js";

/** A pair that touched in the last tick still does across this gap. */
export const STAY_GAP = 100;
/** A point with a wider gap is too far away to matter. */
const NEAR_GAP = 1000;

/** [physics.contacts] */
export function findContacts(tick: Tick): void {
  const solidPairs = tick.pairs.filter(({ a }) => !a.sensor);
  const meetings = solidPairs.flatMap((pair) => meet(tick, pair) ?? []);
  const kept =
    tick.revision === 1 ? smoothSeams(meetings, solidPairs) : refine(tick, meetings, solidPairs);
  const contacts = kept.map((meeting) => new Contact(meeting, tick.revision));
  for (const contact of contacts) rewindGaps(tick, contact);
  for (const contact of contacts) noteStrikes(tick, contact);
  tick.contacts = contacts.filter((contact) => !isBeyondFirstStrike(tick, contact));
  for (const contact of tick.contacts) recallImpulses(tick, contact);
  orderContacts(tick);
}

/** The steps of revision 2 that come before the rows. [shapes.tick] */
function refine(tick: Tick, found: readonly Meeting[], pairs: readonly PiecePair[]): Meeting[] {
  findEntries(pairs);
  const isBlocking = ({ a, b }: PiecePair): boolean => !isPassing(b.actor, a);
  const remaining = findExits(tick, found.filter(isBlocking));
  const meetings = smoothAllSeams(tick, remaining, pairs.filter(isBlocking));
  keepSkins(meetings);
  activateJoints(tick);
  stiffen(tick, meetings);
  for (const joint of tick.joints) joint.updateRows();
  return meetings;
}

/** [physics.contacts] */
function meet(tick: Tick, pair: PiecePair): Meeting | null {
  const { a, b } = pair;
  const atStart = collideAt(a, b, 0);
  const { separation, normal } = atStart;
  const cached = findContact(tick.world.contacts, idsOf(pair));
  const isTouching = separation < 0 || (separation <= STAY_GAP && cached !== undefined);
  const closed = closing(a, b, normal);
  const mayStrike = !isTouching && closed > 0 && closed + 4 > separation;
  const found = mayStrike ? sweep(a, b, touchPlan(tick, pair)) : { time: 0, manifold: atStart };
  if (found === null) return null;

  const { time, manifold } = found;
  if (manifold.points.length === 0) return null;
  if (time === 0 && nearestPoint(manifold.points).gap > NEAR_GAP) return null;
  const meeting = { a, b, time, manifold, cached };
  return passesThrough(meeting) ? null : meeting;
}

/** A body that is on its way out of a one-way piece is not caught by it. [shapes.one-way] */
function passesThrough(meeting: Meeting): boolean {
  const { a, b, manifold, cached } = meeting;
  if (!a.oneWay && !b.oneWay) return false;
  const separation = startingSeparation(meeting);
  if (!isSolid(a, b, separation, manifold.normal)) return true;
  return cached === undefined && separation < 0 && closing(a, b, manifold.normal) < 0;
}

/** How far a point closes before a time. [physics.start-gaps] */
function closedBy(
  tick: Tick,
  contact: Contact,
  point: ContactPoint,
  motion: "start" | "mean",
  time: number,
): number {
  return divNearest(scale(-opening(contact, point.row, motion), time), tick.rate);
}

/** [physics.start-gaps] */
function rewindGaps(tick: Tick, contact: Contact): void {
  if (contact.time === 0) return;
  for (const point of contact.points) {
    point.gap = Math.max(point.gap + closedBy(tick, contact, point, "mean", contact.time), 0);
  }
}

/** [physics.first-strike] */
function noteStrikes(tick: Tick, contact: Contact): void {
  const { a, b } = contact;
  for (const point of contact.points) {
    const gap = Math.max(point.gap, 0);
    const closed = closedBy(tick, contact, point, "start", ONE);
    if (closed - gap <= NEAR_GAP) continue;
    const time = ratio(gap, closed);
    if (a.isDynamic) a.strike = Math.min(a.strike, time);
    b.strike = Math.min(b.strike, time);
  }
}

/** What lies beyond the first thing a body strikes is not in its way. [physics.first-strike] */
function isBeyondFirstStrike(tick: Tick, contact: Contact): boolean {
  const strike = Math.min(contact.a.strike, contact.b.strike);
  const isStillFar = (point: ContactPoint): boolean =>
    point.gap - closedBy(tick, contact, point, "mean", strike) > NEAR_GAP;
  return strike < contact.time && contact.points.every(isStillFar);
}

/** [physics.cache] [shapes.cache] */
function recallImpulses(tick: Tick, contact: Contact): void {
  const { cached } = contact;
  if (cached === undefined) return;
  for (const { index, feature } of contact.points) {
    contact.impulses[index] =
      cached.points.findLast((old) => old.feature === feature)?.impulse ?? 0;
  }
  if (tick.revision > 1 && !isAny(contact.impulses)) {
    // The features have changed, but the load is still there.
    contact.impulses[nearestPoint(contact.points).index] = Math.min(
      totalImpulse(cached),
      MAX_IMPULSE,
    );
  }
  contact.loaded = isAny(contact.impulses);
  if (contact.loaded) contact.friction = cached.friction;
  if (contact.loaded && contact.rollingRow !== null) contact.rolling = cached.rolling;
}
