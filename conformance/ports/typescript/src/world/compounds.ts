/** The commands of the layer `shapes`. [shapes.commands] */

import { ensure } from "../errors.js";
import { deepEqual, firstBy } from "../lists.js";
import { along, subtract } from "../math/vector.js";
import type { Body } from "../physics/body.js";
import type { Collider } from "../physics/colliders/collider.js";
import type { Geometry } from "../physics/colliders/geometry.js";
import { splitColliders } from "../physics/colliders/pieces.js";
import { overlap, restingBounds } from "../physics/geometry/bounds.js";
import { collide } from "../physics/geometry/collide.js";
import { place } from "../physics/geometry/figure.js";
import type { Manifold } from "../physics/geometry/manifold.js";
import { isSolid } from "../physics/one-way.js";
import { piecesOf, shareLayers, type Piece } from "../physics/piece.js";
import { compound, type Shape } from "../physics/shape.js";
import { named, put, relocate, spawn } from "./bodies.js";
import { leaveFloor } from "./characters.js";
import { ensureRevision2, type State } from "./state.js";

const MAX_GEOMETRIES = 65535;
/** A body that is this near a platform stands on it. */
const STANDING_GAP = 1000;
/** A platform is not solid for a body that is this deep in it. */
const DROP_DEPTH = 1500;

/** It gives the new body's id. */
export function spawnCompound(state: State, body: Body, colliders: readonly Collider[]): number {
  return withGeometry(state, colliders, (shape) => spawn(state, { ...body, shape }));
}

export function setColliders(state: State, id: number, colliders: readonly Collider[]): void {
  named(state, id);
  withGeometry(state, colliders, (shape) => {
    relocate(state, id, { shape });
  });
}

/** [shapes.drop] [character.commands] */
export function dropThrough(state: State, id: number): void {
  ensureRevision2(state);
  const body = named(state, id);
  const supports = body.type === "dynamic" ? platformsUnder(state, body) : [];
  const nearest = firstBy(supports, (a, b) => a.separation - b.separation);
  if (nearest === undefined) {
    put(state, body);
  } else {
    const drop = along(nearest.normal, nearest.separation + DROP_DEPTH);
    relocate(state, id, { position: subtract(body.position, drop) });
    leaveFloor(state, id);
  }
}

/** Adds a geometry for a command, and takes it back if the command is refused. [shapes.geometry] */
function withGeometry<T>(
  state: State,
  colliders: readonly Collider[],
  command: (shape: Shape) => T,
): T {
  ensureRevision2(state);
  const before = state.geometries;
  const { number } =
    before.find((old) => deepEqual(old.colliders, colliders)) ?? addGeometry(state, colliders);
  try {
    return command(compound(number));
  } catch (error) {
    state.geometries = before;
    throw error;
  }
}

/** [shapes.geometry] */
function addGeometry(state: State, given: readonly Collider[]): Geometry {
  const { geometries } = state;
  const colliders = [...given];
  splitColliders(colliders);
  ensure(geometries.length < MAX_GEOMETRIES, "too_many_bodies");
  const gap = geometries.findIndex(({ number }, index) => number !== index + 1);
  const index = gap < 0 ? geometries.length : gap;
  const geometry = { number: index + 1, kept: false, colliders };
  state.geometries = geometries.toSpliced(index, 0, geometry);
  return geometry;
}

/** [shapes.drop] */
function platformsUnder({ bodies, geometries }: State, body: Body): Manifold[] {
  const own = piecesOf(body, geometries);
  return bodies
    .filter((other) => other !== body)
    .flatMap((other) => piecesOf(other, geometries))
    .filter(({ oneWay }) => oneWay)
    .flatMap((platform) => own.flatMap((piece) => support(platform, piece) ?? []));
}

/** [shapes.drop] */
function support(platform: Piece, piece: Piece): Manifold | null {
  if (platform.sensor || piece.sensor || !shareLayers(platform, piece)) return null;
  if (!overlap(restingBounds(platform), restingBounds(piece))) return null;
  const manifold = collide(place(platform), place(piece));
  const { points, separation, normal } = manifold;
  const isNear = points.length > 0 && separation <= STANDING_GAP;
  return isNear && isSolid(platform, piece, separation, normal) ? manifold : null;
}
