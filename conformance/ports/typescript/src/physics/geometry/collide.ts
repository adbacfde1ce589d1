import { collideBoxes } from "./boxes.js";
import { collideBoxAndCircle, collideCircles } from "./circles.js";
import { collideConvexes } from "./convexes.js";
import { convexOf, crop, placeAt, type Figure, type Placed } from "./figure.js";
import { flip, type Manifold } from "./manifold.js";

/** [physics.manifold] [shapes.manifold] */
export function collide(wholeA: Placed, wholeB: Placed): Manifold {
  const a = crop(wholeA, wholeB.centre);
  const b = crop(wholeB, wholeA.centre);
  if (a.kind === "piece" || a.kind === "capsule" || b.kind === "piece" || b.kind === "capsule") {
    return collideConvexes(convexOf(a), convexOf(b));
  }
  if (a.kind === "box") return b.kind === "box" ? collideBoxes(a, b) : collideBoxAndCircle(a, b);
  return b.kind === "box" ? flip(collideBoxAndCircle(b, a)) : collideCircles(a, b);
}

/** [physics.path] */
export function collideAt(a: Figure, b: Figure, time: number): Manifold {
  return collide(placeAt(a, time), placeAt(b, time));
}
