/** A body that is on its way through one piece of a surface passes all of it. [shapes.passing] */

import { ONE } from "../../math/fixed.js";
import { negate, perp, project, rotation, type Vector } from "../../math/vector.js";
import { collide } from "../geometry/collide.js";
import { faceToward, height } from "../geometry/convex.js";
import { convexOf, place } from "../geometry/figure.js";
import { ONE_WAY_DEPTH } from "../one-way.js";
import type { Actor, ActorPiece } from "./actor.js";
import type { PiecePair } from "./pairs.js";

/** It sets each body's `entered`, from the pairs of stage 2 that have no sensor. */
export function findEntries(pairs: readonly PiecePair[]): void {
  for (const { a, b } of pairs) {
    const { entered } = b.actor;
    if (isPlatform(a) && !entered.includes(a) && isInside(b.actor, a)) entered.push(a);
  }
}

/** It uses only the poses at time 0, so it does not change during the tick. */
export function isPassing(actor: Actor, piece: ActorPiece): boolean {
  const { centre, entered } = actor;
  if (entered.length === 0 || !isPlatform(piece)) return false;
  const top = topOf(piece);
  const depth = height(convexOf(place(piece)), centre, top) + actor.height(negate(top));
  return depth > ONE_WAY_DEPTH && entered.some((other) => isLevel(piece, other, centre));
}

function isPlatform({ oneWay, actor }: ActorPiece): boolean {
  return oneWay && !actor.isDynamic;
}

function topOf(platform: ActorPiece): Vector {
  const convex = convexOf(place(platform));
  const up = negate(perp(rotation(platform.angle)));
  return convex.normals[faceToward(convex, up)] ?? up;
}

/** Whether a platform reaches the plane of the top of another. */
function isLevel(platform: ActorPiece, other: ActorPiece, centre: Vector): boolean {
  const convex = convexOf(place(platform));
  const top = topOf(other);
  const level = height(convexOf(place(other)), centre, top);
  return (
    height(convex, centre, top) >= level - ONE_WAY_DEPTH &&
    -height(convex, centre, negate(top)) <= level + ONE_WAY_DEPTH
  );
}

/** Whether a body is deep in a platform, or at its underside. */
function isInside({ pieces }: Actor, platform: ActorPiece): boolean {
  const top = topOf(platform);
  return pieces.some((piece) => {
    if (piece.sensor) return false;
    const { separation, normal } = collide(place(platform), place(piece));
    const isBelow = separation <= ONE_WAY_DEPTH && project(normal, top) < -ONE / 2;
    return separation < -ONE_WAY_DEPTH || isBelow;
  });
}
