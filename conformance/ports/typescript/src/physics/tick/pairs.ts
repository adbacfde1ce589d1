/** Stage 2: which pieces might meet. */

import { itemAt } from "../../lists.js";
import { overlap } from "../geometry/bounds.js";
import { collideAt } from "../geometry/collide.js";
import { shareLayers } from "../piece.js";
import { FIRST_BODY_ID } from "../walls.js";
import { comparePairs, type Pair } from "../world.js";
import type { ActorPiece } from "./actor.js";
import type { Tick } from "./tick.js";

/** Unless a is a sensor, b is dynamic. [physics.pair-order] [shapes.pairs] */
export interface PiecePair {
  readonly a: ActorPiece;
  readonly b: ActorPiece;
}

export function idsOf({ a, b }: PiecePair): Pair {
  return {
    a: a.body.id,
    b: b.body.id,
    colliderA: a.collider,
    colliderB: b.collider,
    pieceA: a.number,
    pieceB: b.number,
  };
}

/** [shapes.tick] */
export function startingSeparation({ a, b }: PiecePair): number {
  return collideAt(a, b, 0).separation;
}

/** Sorts by left edge, so each piece need only look until one starts past it. [physics.pairs] */
export function findPairs(tick: Tick): void {
  const fromLeft = tick.pieces.toSorted((a, b) => a.bounds.low.x - b.bounds.low.x);
  const pairs: PiecePair[] = [];
  fromLeft.forEach((left, index) => {
    for (let next = index + 1; next < fromLeft.length; next++) {
      const right = itemAt(fromLeft, next);
      if (right.bounds.low.x > left.bounds.high.x) break;
      if (overlap(left.bounds, right.bounds) && canMeet(tick, left, right)) {
        pairs.push(pairUp(left, right));
      }
    }
  });
  tick.pairs = pairs.sort((p, q) => comparePairs(idsOf(p), idsOf(q)));
}

/** [physics.filter] [joints.filter] */
export function canMeet(tick: Tick, p: ActorPiece, q: ActorPiece): boolean {
  if (!passesFilter(p, q)) return false;
  if (p.sensor || q.sensor) return true;
  const { id } = q.body;
  return tick.jointsOf(p.actor).every(({ a, b, collide }) => collide || (a !== id && b !== id));
}

/** `canMeet`, without regard to joints. [physics.filter] */
export function passesFilter(p: ActorPiece, q: ActorPiece): boolean {
  if (p.actor === q.actor || (!p.actor.isAwake && !q.actor.isAwake)) return false;
  if (p.sensor && q.sensor) return false;
  if (!p.sensor && !q.sensor && !p.actor.isDynamic && !q.actor.isDynamic) return false;
  return p.body.id < FIRST_BODY_ID || q.body.id < FIRST_BODY_ID || shareLayers(p, q);
}

/** [physics.pair-order] */
function pairUp(first: ActorPiece, second: ActorPiece): PiecePair {
  const rank = ({ sensor, actor }: ActorPiece): number => (sensor ? 0 : actor.isDynamic ? 2 : 1);
  const order = rank(first) - rank(second) || first.body.id - second.body.id;
  return order < 0 ? { a: first, b: second } : { a: second, b: first };
}
