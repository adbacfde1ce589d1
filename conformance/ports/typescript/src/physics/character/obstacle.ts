/** Where a character meets a piece, and how that place moves. [character.carry] */

import { turned } from "../../math/angle.js";
import { divNearest } from "../../math/integer.js";
import {
  add,
  along,
  clampEach,
  mapEach,
  perp,
  rotate,
  rotation,
  subtract,
  type Vector,
} from "../../math/vector.js";
import { remainder, until, type Path } from "../geometry/figure.js";
import { MAX_SPEED } from "../speed.js";
import type { ActorPiece } from "../tick/actor.js";

export interface Obstacle {
  readonly piece: ActorPiece;
  /** The time in the tick. */
  readonly when: number;
  /** On the piece. */
  readonly point: Vector;
  /** From the piece to the character. */
  readonly normal: Vector;
  readonly separation: number;
  /** The part of a cast's move that is free. */
  readonly fraction: number;
}

/** Two times in a tick. */
export interface Interval {
  readonly from: number;
  readonly to: number;
}

/** [character.cast] */
export function pathDuring(path: Path, { from, to }: Interval): Path {
  return remainder(until(path, to), until(path, from));
}

/** How far the obstacle's point moves between two times. */
export function displacement(obstacle: Obstacle, interval: Interval): Vector {
  const { move, turn } = pathDuring(obstacle.piece.path, interval);
  const lever = leverOf(obstacle);
  return add(move, subtract(rotate(lever, rotation(turned(0, turn))), lever));
}

export function surfaceVelocity(obstacle: Obstacle): Vector {
  const { end, radius } = obstacle.piece.actor;
  const swirl = mapEach(perp(leverOf(obstacle)), (part) => divNearest(end.rim * part, radius));
  return clampEach(add(add(end, beltOf(obstacle)), swirl), MAX_SPEED);
}

/** A conveyor's belt pushes nothing. */
export function pushingVelocity(obstacle: Obstacle): Vector {
  return subtract(surfaceVelocity(obstacle), beltOf(obstacle));
}

function leverOf({ piece, when, point }: Obstacle): Vector {
  return subtract(point, add(piece.position, until(piece.path, when).move));
}

function beltOf({ piece, normal }: Obstacle): Vector {
  return along(perp(normal), piece.surfaceSpeed);
}
