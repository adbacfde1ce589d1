/** Stage 8: the new contact cache, the new overlaps, and the events that tell of them. */

import { findSorted, itemAt } from "../../lists.js";
import { ONE } from "../../math/fixed.js";
import { collideAt } from "../geometry/collide.js";
import { figureOf, moved, remainder, until, type Figure, type Path } from "../geometry/figure.js";
import { nearestPoint } from "../geometry/manifold.js";
import { sweep } from "../geometry/sweep.js";
import {
  bareEvent,
  compareColliders,
  compareContacts,
  comparePairs,
  hasPair,
  type CachedContact,
  type Pair,
  type PhysicsEvent,
} from "../world.js";
import type { Contact } from "./contact.js";
import { STAY_GAP } from "./contacts.js";
import { touchPlan } from "./depth.js";
import { idsOf, type PiecePair } from "./pairs.js";
import { opening } from "./solver.js";
import type { Tick } from "./tick.js";

/** [physics.contact-events] [shapes.events] */
export function reviewContacts(tick: Tick): { contacts: CachedContact[]; events: PhysicsEvent[] } {
  const old = tick.world.contacts;
  const touching = tick.contacts.filter(touches);
  const asleep = old.filter(({ pair }) => tick.findActor(pair.b)?.isSleeper);
  const contacts = [...touching.map(cacheEntry), ...asleep].sort(compareContacts);

  const begun = touching.filter(({ pieces }) => !hasColliders(old, idsOf(pieces))).map(beginEvent);
  const ended = old
    .filter(({ pair }) => !hasColliders(contacts, pair))
    .map(({ pair }) => bareEvent("contact_end", withoutPieces(pair)));
  return {
    contacts,
    events: [begun, ended].flatMap((events) => distinct(events, ({ pair }) => pair)),
  };
}

/** [physics.sensors] [shapes.events] */
export function reviewSensors(tick: Tick): { overlaps: Pair[]; events: PhysicsEvent[] } {
  const old = tick.world.overlaps;
  const sensed = tick.pairs.filter(({ a }) => a.sensor);
  const inside = new Set(sensed.filter(({ a, b }) => collideAt(a, b, ONE).separation < 0));
  const asleep = old.filter((pair) => isAsleep(tick, pair));
  const overlaps = [...collidersOf([...inside]), ...asleep].sort(comparePairs);

  const fresh = sensed.filter((pair) => !hasPair(old, withoutPieces(idsOf(pair))));
  const begun = collidersOf(fresh.filter((pair) => inside.has(pair) || passedThrough(tick, pair)));
  const ended = [...old, ...begun].filter((pair) => !hasPair(overlaps, pair)).sort(comparePairs);
  const events = [
    ...begun.map((pair) => bareEvent("sensor_begin", pair)),
    ...ended.map((pair) => bareEvent("sensor_end", pair)),
  ];
  return { overlaps, events };
}

/** [shapes.events] */
function withoutPieces(pair: Pair): Pair {
  return { ...pair, pieceA: 0, pieceB: 0 };
}

/** Whether a cache has an entry for any pieces of a pair's two colliders. [shapes.events] */
function hasColliders(cache: readonly CachedContact[], pair: Pair): boolean {
  return findSorted(cache, (entry) => compareColliders(entry.pair, pair)) !== undefined;
}

/** The first item for each two colliders, from a list in pair order. [shapes.events] */
function distinct<T>(items: readonly T[], pairOf: (item: T) => Pair): T[] {
  return items.filter(
    (item, index) =>
      index === 0 || compareColliders(pairOf(itemAt(items, index - 1)), pairOf(item)) !== 0,
  );
}

/** [shapes.events] */
function collidersOf(pairs: readonly PiecePair[]): Pair[] {
  return distinct(pairs.map(idsOf), (pair) => pair).map(withoutPieces);
}

/** [physics.contact-events] */
function touches({ bounced, pushed, points, cached }: Contact): boolean {
  const { gap } = nearestPoint(points);
  return bounced || pushed || gap < 0 || (cached !== undefined && gap <= STAY_GAP);
}

/** [physics.contact-events] */
function cacheEntry(contact: Contact): CachedContact {
  const { impulses, friction, rolling } = contact;
  const points = contact.points.map(({ feature, index }) => ({
    feature,
    impulse: impulses[index],
  }));
  return { pair: idsOf(contact.pieces), points, friction, rolling };
}

/** [physics.contact-events] */
function beginEvent(contact: Contact): PhysicsEvent {
  const { onA, row } = nearestPoint(contact.points);
  return {
    kind: "contact_begin",
    pair: withoutPieces(idsOf(contact.pieces)),
    point: onA,
    normal: contact.manifold.normal,
    speed: Math.max(-opening(contact, row, "start"), 0),
    joint: 0,
  };
}

/** [physics.sensors] */
function isAsleep(tick: Tick, { a, b }: Pair): boolean {
  const actors = [tick.findActor(a), tick.findActor(b)];
  return actors.some((actor) => actor?.isSleeper) && !actors.some((actor) => actor?.isAwake);
}

/**
 * A body that has bounced did not go straight, so each leg of its way is swept. [physics.sensors]
 */
function passedThrough(tick: Tick, pair: PiecePair): boolean {
  const { a, b } = pair;
  const plan = touchPlan(tick, pair);
  if (!b.actor.bounced) return sweep(a, b, plan) !== null;
  const time = ONE - b.actor.bouncedFor;
  const [firstA, secondA] = splitLegs(a, until(a.path, time));
  const [firstB, secondB] = splitLegs(b, until(b.actor.freePath, time));
  return sweep(firstA, firstB, plan) !== null || sweep(secondA, secondB, plan) !== null;
}

/** [physics.sensors] */
function splitLegs(figure: Figure, first: Path): [Figure, Figure] {
  const second = remainder(figure.path, first);
  return [figureOf(figure, first), figureOf(moved(figure, first), second)];
}
