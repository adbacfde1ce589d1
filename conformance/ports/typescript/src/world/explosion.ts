/** [joints.explode] */

import { ensure } from "../errors.js";
import { firstBy } from "../lists.js";
import { ratio, scale } from "../math/fixed.js";
import { inRange } from "../math/integer.js";
import {
  along,
  clampEach,
  largest,
  negate,
  normalise,
  subtract,
  ZERO,
  type Vector,
} from "../math/vector.js";
import { MAX_HALF, MAX_POSITION, type Body } from "../physics/body.js";
import { overlap, restingBounds, sweptBounds } from "../physics/geometry/bounds.js";
import { collide } from "../physics/geometry/collide.js";
import { figureOf, place } from "../physics/geometry/figure.js";
import { nearestPoint } from "../physics/geometry/manifold.js";
import { MAX_FORCE } from "../physics/joints/limits.js";
import { centralLoad, withImpulse, type Load } from "../physics/load.js";
import { piecesOf } from "../physics/piece.js";
import { circle } from "../physics/shape.js";
import { put } from "./bodies.js";
import { ensureRevision2, type State } from "./state.js";

/** The impulse on a body goes from `impulse` at the centre to `edgeImpulse` at the radius. */
export interface Explosion {
  readonly centre: Vector;
  readonly radius: number;
  readonly impulse: bigint;
  readonly edgeImpulse: bigint;
  /** The layers that it pushes. */
  readonly mask: number;
}

export function explode(state: State, explosion: Explosion): void {
  ensureRevision2(state);
  ensure(isLegalExplosion(explosion), "out_of_range");
  for (const body of state.bodies.filter(({ type }) => type === "dynamic")) {
    const load = loadOn(state, body, explosion);
    if (load !== null) put(state, withImpulse(body, load, state.geometries));
  }
}

function isLegalExplosion({ centre, radius, impulse, edgeImpulse }: Explosion): boolean {
  return (
    largest(centre) <= MAX_POSITION &&
    inRange(radius, 1, MAX_HALF) &&
    [impulse, edgeImpulse].every((size) => size >= -MAX_FORCE && size <= MAX_FORCE)
  );
}

/** Null if the blast does not reach the body. */
function loadOn({ geometries }: State, body: Body, explosion: Explosion): Load | null {
  const { centre, radius, impulse, edgeImpulse, mask } = explosion;
  const blast = figureOf({ shape: circle(radius), position: centre, angle: 0 });
  const hits = piecesOf(body, geometries)
    .filter((piece) => !piece.sensor && (piece.layer & mask) !== 0)
    .filter((piece) => overlap(restingBounds(piece), sweptBounds(blast)))
    .map((piece) => ({ ...collide(place(piece), place(blast)), bodyCentre: piece.position }));
  const hit = firstBy(hits, (a, b) => a.separation - b.separation);
  if (hit === undefined || hit.separation >= 0) return null;

  const distance = Math.max(hit.separation + radius, 0);
  const size = Number(impulse) + scale(Number(edgeImpulse - impulse), ratio(distance, radius));
  const direction = distance > 0 ? negate(hit.normal) : normalise(subtract(hit.bodyCentre, centre));
  const lever = distance > 0 ? subtract(nearestPoint(hit.points).onA, hit.bodyCentre) : ZERO;
  // Rounding can take the very greatest impulse past the limits of a load.
  const linear = clampEach(along(direction, size), Number(MAX_FORCE));
  return { ...centralLoad(linear), offset: clampEach(lever, 1_000_000) };
}
