/** Questions about a world as it stands. [shapes.queries] */

import { ensure, fail } from "../errors.js";
import { inRange } from "../math/integer.js";
import {
  equal,
  isNoLongerThan,
  isZero,
  largest,
  length,
  subtract,
  unrotate,
  type Vector,
} from "../math/vector.js";
import { MAX_HALF, MAX_POSITION } from "./body.js";
import type { Collider } from "./colliders/collider.js";
import { areWithin, splitColliders } from "./colliders/pieces.js";
import { around, hull, overlap, restingBounds, sweptBounds } from "./geometry/bounds.js";
import { cast, type CastHit } from "./geometry/cast.js";
import { collide } from "./geometry/collide.js";
import { collideWithPoint } from "./geometry/convexes.js";
import { convexOf, figureOf, place, type Placed, type Pose } from "./geometry/figure.js";
import { enter, pointAlong, rayToward } from "./geometry/ray.js";
import { piecesOf, type Piece } from "./piece.js";
import type { Shape, Solid } from "./shape.js";
import { wallsAndBodies, type World } from "./world.js";

/** [physics.query-filter] */
export interface QueryFilter {
  readonly mask: number;
  readonly sensors: boolean;
}

/** What an overlap query or a cast looks with. [shapes.query-shape] */
export interface QueryFigure {
  /** A compound shape is refused. */
  readonly shape: Shape | Collider;
  readonly position: Vector;
  readonly angle: number;
}

export interface ColliderId {
  readonly body: number;
  readonly collider: number;
}

export interface RayHit extends CastHit, ColliderId {}

const MAX_QUERY_HULL = 2_500_000;
const MAX_CAST = 16_000_000;

/** The ids of the bodies that contain a point. [physics.point-query] */
export function pointQuery(world: World, point: Vector, filter: QueryFilter): number[] {
  return bodiesOf(colliderPointQuery(world, point, filter));
}

/** The ids of the bodies that overlap a shape. To touch is not enough. [physics.overlap-query] */
export function overlapQuery(world: World, figure: QueryFigure, filter: QueryFilter): number[] {
  return bodiesOf(colliderOverlapQuery(world, figure, filter));
}

/** The colliders that contain a point. */
export function colliderPointQuery(world: World, point: Vector, filter: QueryFilter): ColliderId[] {
  ensureInWorld(point);
  return collidersOf(visiblePieces(world, filter).filter((piece) => contains(place(piece), point)));
}

/** The colliders that overlap a shape. [physics.overlap-query] */
export function colliderOverlapQuery(
  world: World,
  figure: QueryFigure,
  filter: QueryFilter,
): ColliderId[] {
  const probes = posesOf(figure).map((pose) => ({ pose, bounds: sweptBounds(figureOf(pose)) }));
  const overlaps = (piece: Piece): boolean => {
    const own = restingBounds(piece);
    return probes.some(
      ({ pose, bounds }) =>
        overlap(own, bounds) && collide(place(piece), place(pose)).separation < 0,
    );
  };
  return collidersOf(visiblePieces(world, filter).filter(overlaps));
}

/** The first collider that a ray enters. [physics.ray-query] */
export function rayQuery(
  world: World,
  from: Vector,
  to: Vector,
  filter: QueryFilter,
): RayHit | null {
  ensureInWorld(from);
  ensureInWorld(to);
  if (equal(from, to)) return null;
  const ray = rayToward(from, to);
  const reach = length(subtract(to, from));
  const pieces = visiblePieces(world, filter);
  const ignored = pieces.filter((piece) => contains(place(piece), from));
  let nearest: RayHit | null = null;
  for (const piece of pieces) {
    const entry = ignored.some((other) => shareCollider(piece, other))
      ? null
      : enter(ray, place(piece));
    if (entry === null || entry.distance > reach) continue;
    nearest = nearer(nearest, piece, { ...entry, point: pointAlong(ray, entry.distance) });
  }
  return nearest;
}

/** The first collider that a shape meets as it moves to a point, without turning. [shapes.cast] */
export function castQuery(
  world: World,
  figure: QueryFigure,
  to: Vector,
  filter: QueryFilter,
): RayHit | null {
  const poses = posesOf(figure);
  ensureInWorld(to);
  const move = subtract(to, figure.position);
  ensure(largest(move) <= MAX_CAST, "out_of_range");
  if (isZero(move)) return null;
  const probes = poses.map((pose) => ({
    pose,
    bounds: sweptBounds(figureOf(pose, { move, turn: 0 })),
  }));
  let nearest: RayHit | null = null;
  for (const piece of visiblePieces(world, filter)) {
    const own = restingBounds(piece);
    for (const { pose, bounds } of probes) {
      const hit = overlap(own, bounds) ? cast(place(piece), pose, move) : null;
      if (hit !== null) nearest = nearer(nearest, piece, hit);
    }
  }
  return nearest;
}

function ensureInWorld(point: Vector): void {
  ensure(largest(point) <= MAX_POSITION, "out_of_range");
}

/** It checks the figure, and gives each of its pieces. [shapes.query-shape] */
function posesOf({ shape, position, angle }: QueryFigure): Pose[] {
  const solids = solidsOf(shape);
  ensureInWorld(position);
  return solids.map((solid) => ({ shape: solid, position, angle }));
}

/** [physics.query-filter] [shapes.query-shape] */
function solidsOf(shape: Shape | Collider): readonly Solid[] {
  if ("outline" in shape) {
    const pieces = splitColliders([shape]);
    ensure(areWithin(pieces, MAX_QUERY_HULL), "out_of_range");
    return pieces;
  }
  if (shape.kind === "compound") fail("out_of_range");
  ensure(inRange(shape.half.x, 1, MAX_HALF) && inRange(shape.half.y, 1, MAX_HALF), "out_of_range");
  return [shape];
}

/** By body, collider and number. [physics.query-filter] */
function visiblePieces(world: World, { mask, sensors }: QueryFilter): Piece[] {
  return wallsAndBodies(world)
    .flatMap((body) => piecesOf(body, world.geometries))
    .filter((piece) => (piece.layer & mask) !== 0 && (sensors || !piece.sensor));
}

/** [physics.point-query] [shapes.point-query] */
function contains(placed: Placed, point: Vector): boolean {
  const offset = subtract(point, placed.centre);
  if (placed.kind === "circle") return isNoLongerThan(offset, placed.half.x);
  if (placed.kind === "box") {
    const local = unrotate(offset, placed.facing);
    return Math.abs(local.x) <= placed.half.x && Math.abs(local.y) <= placed.half.y;
  }
  const convex = convexOf(placed);
  if (!overlap(hull(convex), around(point, 0, 0))) return false;
  return collideWithPoint(convex, point).separation <= 0;
}

/** The earlier hit wins a tie. */
function nearer(nearest: RayHit | null, { body, collider }: Piece, hit: CastHit): RayHit {
  if (nearest !== null && nearest.distance <= hit.distance) return nearest;
  return { ...hit, body: body.id, collider };
}

function shareCollider(piece: Piece, other: Piece | undefined): boolean {
  return piece.body === other?.body && piece.collider === other.collider;
}

function collidersOf(pieces: readonly Piece[]): ColliderId[] {
  return pieces
    .filter((piece, index) => !shareCollider(piece, pieces[index - 1]))
    .map(({ body, collider }) => ({ body: body.id, collider }));
}

function bodiesOf(colliders: readonly ColliderId[]): number[] {
  return [...new Set(colliders.map(({ body }) => body))];
}
