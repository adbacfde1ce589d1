import { findSorted } from "../lists.js";
import type { Vector } from "../math/vector.js";
import type { Body } from "./body.js";
import type { Settings } from "./settings.js";
import { wallsOf } from "./walls.js";

/** Two ids. [physics.pair-order] */
export interface Pair {
  readonly a: number;
  readonly b: number;
}

export interface CachedPoint {
  readonly feature: number;
  readonly impulse: number;
}

/** What the solver remembers of two bodies that touched. */
export interface CachedContact {
  readonly pair: Pair;
  readonly points: readonly CachedPoint[];
  readonly friction: number;
}

/** All that the next tick depends on. [physics.world] */
export interface World {
  settings: Settings;
  /** Which tick of the second comes next. */
  phase: number;
  /** In id order. */
  bodies: Body[];
  /** In pair order. */
  contacts: readonly CachedContact[];
  /** Each sensor with each body in it, in pair order. */
  overlaps: readonly Pair[];
}

export const EVENT_KINDS = ["contact_begin", "contact_end", "sensor_begin", "sensor_end"] as const;

/** The last three fields are 0 except in a `contact_begin`. [physics.event-order] */
export interface PhysicsEvent {
  readonly kind: (typeof EVENT_KINDS)[number];
  readonly pair: Pair;
  readonly point: Vector;
  readonly normal: Vector;
  readonly speed: number;
}

/** [physics.pair-order] */
export function comparePairs(first: Pair, second: Pair): number {
  return first.b - second.b || first.a - second.a;
}

/** [physics.pair-order] */
export function compareContacts(first: CachedContact, second: CachedContact): number {
  return comparePairs(first.pair, second.pair);
}

export function hasPair(pairs: readonly Pair[], pair: Pair): boolean {
  return findSorted(pairs, (other) => comparePairs(other, pair)) !== undefined;
}

export function findContact(
  contacts: readonly CachedContact[],
  pair: Pair,
): CachedContact | undefined {
  return findSorted(contacts, (contact) => comparePairs(contact.pair, pair));
}

export function findBody(world: World, id: number): Body | undefined {
  return findSorted(world.bodies, (body) => body.id - id);
}

/** In id order. [physics.walls] */
export function wallsAndBodies(world: World): Body[] {
  return [...wallsOf(world.settings), ...world.bodies];
}
