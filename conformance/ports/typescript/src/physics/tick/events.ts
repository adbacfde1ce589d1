/** Stage 8: the new contact cache, the new overlaps, and the events that tell of them. */

import { ONE } from "../../math/fixed.js";
import { subtract, ZERO } from "../../math/vector.js";
import { collideAt } from "../geometry/collide.js";
import { figureOf, moved, until, type Figure, type Path } from "../geometry/figure.js";
import { nearestPoint } from "../geometry/manifold.js";
import { sweep } from "../geometry/sweep.js";
import {
  compareContacts,
  comparePairs,
  findContact,
  hasPair,
  type CachedContact,
  type Pair,
  type PhysicsEvent,
} from "../world.js";
import type { Contact } from "./contact.js";
import { STAY_GAP } from "./contacts.js";
import { touchPlan } from "./depth.js";
import { idsOf, type ActorPair } from "./pairs.js";
import { opening } from "./solver.js";
import type { Tick } from "./tick.js";

/** [physics.contact-events] */
export function reviewContacts(tick: Tick): { contacts: CachedContact[]; events: PhysicsEvent[] } {
  const old = tick.world.contacts;
  const wasCached = (contact: Contact): boolean => findContact(old, idsOf(contact)) !== undefined;
  const touching = tick.contacts.filter((contact) => touches(contact, wasCached(contact)));
  const asleep = old.filter(({ pair }) => tick.findActor(pair.b)?.isSleeper);
  const contacts = [...touching.map(cacheEntry), ...asleep].sort(compareContacts);

  const begun = touching.filter((contact) => !wasCached(contact));
  const ended = old.filter(({ pair }) => findContact(contacts, pair) === undefined);
  const events = [
    ...begun.map(beginEvent),
    ...ended.map(({ pair }) => bareEvent("contact_end", pair)),
  ];
  return { contacts, events };
}

/** [physics.sensors] */
export function reviewSensors(tick: Tick): { overlaps: Pair[]; events: PhysicsEvent[] } {
  const old = tick.world.overlaps;
  const sensed = tick.pairs.filter(({ a }) => a.body.sensor);
  const inside = new Set(sensed.filter(({ a, b }) => collideAt(a, b, ONE).separation < 0));
  const asleep = old.filter((pair) => isAsleep(tick, pair));
  const overlaps = [...[...inside].map(idsOf), ...asleep].sort(comparePairs);

  const begun = sensed
    .filter((pair) => !hasPair(old, idsOf(pair)) && (inside.has(pair) || passedThrough(pair)))
    .map(idsOf);
  const ended = [...old, ...begun].filter((pair) => !hasPair(overlaps, pair)).sort(comparePairs);
  const events = [
    ...begun.map((pair) => bareEvent("sensor_begin", pair)),
    ...ended.map((pair) => bareEvent("sensor_end", pair)),
  ];
  return { overlaps, events };
}

/** [physics.contact-events] */
function touches({ bounced, pushed, points }: Contact, wasCached: boolean): boolean {
  const { gap } = nearestPoint(points);
  return bounced || pushed || gap < 0 || (wasCached && gap <= STAY_GAP);
}

/** [physics.contact-events] */
function cacheEntry(contact: Contact): CachedContact {
  const { impulses, friction } = contact;
  const points = contact.points.map(({ feature, index }) => ({
    feature,
    impulse: impulses[index],
  }));
  return { pair: idsOf(contact), points, friction };
}

/** [physics.contact-events] */
function beginEvent(contact: Contact): PhysicsEvent {
  const { onA, row } = nearestPoint(contact.points);
  return {
    kind: "contact_begin",
    pair: idsOf(contact),
    point: onA,
    normal: contact.manifold.normal,
    speed: Math.max(-opening(contact, row, "start"), 0),
  };
}

/** [physics.event-order] */
function bareEvent(kind: PhysicsEvent["kind"], pair: Pair): PhysicsEvent {
  return { kind, pair, point: ZERO, normal: ZERO, speed: 0 };
}

/** [physics.sensors] */
function isAsleep(tick: Tick, { a, b }: Pair): boolean {
  const actors = [tick.findActor(a), tick.findActor(b)];
  return actors.some((actor) => actor?.isSleeper) && !actors.some((actor) => actor?.isAwake);
}

/**
 * A body that has bounced did not go straight, so each leg of its way is swept. [physics.sensors]
 */
function passedThrough(pair: ActorPair): boolean {
  const { a, b } = pair;
  const plan = touchPlan(pair);
  if (!b.bounced) return sweep(a, b, plan) !== null;
  const time = ONE - b.bouncedFor;
  const [firstA, secondA] = splitLegs(a, until(a.path, time));
  const [firstB, secondB] = splitLegs(b, until(b.freePath, time));
  return sweep(firstA, firstB, plan) !== null || sweep(secondA, secondB, plan) !== null;
}

/** [physics.sensors] */
function splitLegs(figure: Figure, first: Path): [Figure, Figure] {
  const { move, turn } = figure.path;
  const second = { move: subtract(move, first.move), turn: turn - first.turn };
  return [figureOf(figure, first), figureOf(moved(figure, first), second)];
}
