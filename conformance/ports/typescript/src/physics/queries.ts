/** Questions about a world as it stands. */

import { ensure } from "../errors.js";
import { inRange } from "../math/integer.js";
import {
  equal,
  isNoLongerThan,
  largest,
  length,
  subtract,
  unrotate,
  type Vector,
} from "../math/vector.js";
import { MAX_HALF, MAX_POSITION, type Body } from "./body.js";
import { overlap, restingBounds, sweptBounds } from "./geometry/bounds.js";
import { collide } from "./geometry/collide.js";
import { figureOf, place, type Placed, type Pose } from "./geometry/figure.js";
import { enter, pointAlong, rayToward, type RayEntry } from "./geometry/ray.js";
import { wallsAndBodies, type World } from "./world.js";

/** [physics.query-filter] */
export interface QueryFilter {
  readonly mask: number;
  readonly sensors: boolean;
}

export interface RayHit extends RayEntry {
  readonly body: number;
  readonly point: Vector;
}

/** The ids of the bodies that contain a point. [physics.point-query] */
export function pointQuery(world: World, point: Vector, filter: QueryFilter): number[] {
  ensureInWorld(point);
  return visibleBodies(world, filter)
    .filter((body) => contains(place(body), point))
    .map((body) => body.id);
}

/** The ids of the bodies that overlap a shape. To touch is not enough. [physics.overlap-query] */
export function overlapQuery(world: World, pose: Pose, filter: QueryFilter): number[] {
  const { half } = pose.shape;
  ensureInWorld(pose.position);
  ensure(inRange(half.x, 1, MAX_HALF) && inRange(half.y, 1, MAX_HALF), "out_of_range");
  const bounds = sweptBounds(figureOf(pose));
  return visibleBodies(world, filter)
    .filter((body) => overlap(restingBounds(body), bounds))
    .filter((body) => collide(place(body), place(pose)).separation < 0)
    .map((body) => body.id);
}

/** The first body that a ray enters. [physics.ray-query] */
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
  let nearest: RayHit | null = null;
  for (const body of visibleBodies(world, filter)) {
    const placed = place(body);
    const entry = contains(placed, from) ? null : enter(ray, placed);
    if (entry === null || entry.distance > reach) continue;
    if (nearest === null || entry.distance < nearest.distance) {
      nearest = { ...entry, body: body.id, point: pointAlong(ray, entry.distance) };
    }
  }
  return nearest;
}

function ensureInWorld(point: Vector): void {
  ensure(largest(point) <= MAX_POSITION, "out_of_range");
}

/** [physics.query-filter] */
function visibleBodies(world: World, { mask, sensors }: QueryFilter): Body[] {
  return wallsAndBodies(world).filter(
    (body) => (body.layer & mask) !== 0 && (sensors || !body.sensor),
  );
}

/** [physics.point-query] */
function contains({ kind, half, centre, facing }: Placed, point: Vector): boolean {
  const offset = subtract(point, centre);
  if (kind === "circle") return isNoLongerThan(offset, half.x);
  const local = unrotate(offset, facing);
  return Math.abs(local.x) <= half.x && Math.abs(local.y) <= half.y;
}
