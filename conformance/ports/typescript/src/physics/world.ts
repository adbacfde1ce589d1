import { findSorted } from "../lists.js";
import { ZERO, type Vector } from "../math/vector.js";
import type { Body } from "./body.js";
import type { Character } from "./character/character.js";
import type { Geometry } from "./colliders/geometry.js";
import type { CachedJoint, Joint } from "./joints/joint.js";
import type { Settings } from "./settings.js";
import { wallsOf } from "./walls.js";

/** Two ids, and a piece of each body. A plain shape is piece 0 of collider 0. [shapes.pairs] */
export interface Pair {
  readonly a: number;
  readonly b: number;
  readonly colliderA: number;
  readonly colliderB: number;
  readonly pieceA: number;
  readonly pieceB: number;
}

export interface CachedPoint {
  readonly feature: number;
  readonly impulse: number;
}

/** What the solver remembers of two pieces that touched. */
export interface CachedContact {
  readonly pair: Pair;
  readonly points: readonly CachedPoint[];
  readonly friction: number;
  readonly rolling: number;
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
  /** In order of number. This and the next three are empty in revision 1. [shapes.world] */
  geometries: readonly Geometry[];
  /** In id order. */
  joints: Joint[];
  /** In the order of `compareCachedJoints`. */
  jointCache: readonly CachedJoint[];
  /** In order of body. */
  characters: readonly Character[];
}

export const EVENT_KINDS = [
  "contact_begin",
  "contact_end",
  "sensor_begin",
  "sensor_end",
  "joint_break",
] as const;

/** `point`, `normal` and `speed` are 0 except in a `contact_begin`. [physics.event-order] */
export interface PhysicsEvent {
  readonly kind: (typeof EVENT_KINDS)[number];
  readonly pair: Pair;
  readonly point: Vector;
  readonly normal: Vector;
  readonly speed: number;
  /** The id of the joint that broke, or 0. [joints.finish] */
  readonly joint: number;
}

/** The fields of a pair of plain shapes, other than the ids. */
export const FIRST_PIECES = { colliderA: 0, colliderB: 0, pieceA: 0, pieceB: 0 } as const;

export function namesFirstPieces({ colliderA, colliderB, pieceA, pieceB }: Pair): boolean {
  return colliderA === 0 && colliderB === 0 && pieceA === 0 && pieceB === 0;
}

/** [physics.event-order] */
export function bareEvent(kind: PhysicsEvent["kind"], pair: Pair): PhysicsEvent {
  return { kind, pair, point: ZERO, normal: ZERO, speed: 0, joint: 0 };
}

/** Pair order, without regard to the pieces. [shapes.events] */
export function compareColliders(first: Pair, second: Pair): number {
  return (
    first.b - second.b ||
    first.a - second.a ||
    first.colliderB - second.colliderB ||
    first.colliderA - second.colliderA
  );
}

/** [physics.pair-order] [shapes.pairs] */
export function comparePairs(first: Pair, second: Pair): number {
  return (
    compareColliders(first, second) || first.pieceB - second.pieceB || first.pieceA - second.pieceA
  );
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

/** The sum of an entry's normal impulses. */
export function totalImpulse({ points }: CachedContact): number {
  return points.reduce((sum, { impulse }) => sum + impulse, 0);
}

export function findBody(world: World, id: number): Body | undefined {
  return findSorted(world.bodies, (body) => body.id - id);
}

/** In id order. [physics.walls] */
export function wallsAndBodies(world: World): Body[] {
  return [...wallsOf(world.settings), ...world.bodies];
}
