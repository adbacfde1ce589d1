/** [physics.sweep] */

import { ONE, scale } from "../../math/fixed.js";
import { divCeil } from "../../math/integer.js";
import { project, subtract, type Vector } from "../../math/vector.js";
import { collideAt } from "./collide.js";
import { swing, type Figure } from "./figure.js";
import type { Manifold } from "./manifold.js";

/** Each is a length. */
export interface SweepPlan {
  /** The overlap that each step tries to reach. */
  readonly aim: number;
  /** The least that a step closes by. */
  readonly stride: number;
  /** A deeper overlap is a hit. */
  readonly limit: number;
}

export interface SweepHit {
  /** The last time that was tried and was no hit. */
  readonly before: number;
  readonly time: number;
  readonly manifold: Manifold;
}

/** A bound on how far two figures close along a normal over the whole tick. */
export function closing(a: Figure, b: Figure, normal: Vector): number {
  return project(subtract(a.path.move, b.path.move), normal) + swing(a) + swing(b);
}

export function sweep(a: Figure, b: Figure, { aim, stride, limit }: SweepPlan): SweepHit | null {
  let before = 0;
  let time = 0;
  for (;;) {
    const manifold = collideAt(a, b, time);
    if (manifold.separation < -limit) return { before, time, manifold };
    const closed = closing(a, b, manifold.normal);
    if (manifold.separation + limit >= scale(closed, ONE - time)) return null;
    before = time;
    time = Math.min(time + divCeil(Math.max(manifold.separation + aim, stride) * ONE, closed), ONE);
  }
}
