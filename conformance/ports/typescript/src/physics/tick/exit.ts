/** A body that is deep in several tiles leaves the solid that they make together. [shapes.exit] */

import { firstBy, groupBy, itemAt } from "../../lists.js";
import { add, along, equal, negate, project, subtract, type Vector } from "../../math/vector.js";
import type { Body } from "../body.js";
import { hull, overlap } from "../geometry/bounds.js";
import { collide } from "../geometry/collide.js";
import { height } from "../geometry/convex.js";
import { against, collideWithPoint, type Plane } from "../geometry/convexes.js";
import { centredAt, convexNear, convexOf, place } from "../geometry/figure.js";
import type { Actor, ActorPiece } from "./actor.js";
import type { Meeting } from "./contact.js";
import { isTooDeep } from "./depth.js";
import { canMeet, startingSeparation } from "./pairs.js";
import type { Tick } from "./tick.js";

export interface Exit {
  readonly plane: Plane;
  /** The centre of the body that is leaving. */
  readonly centre: Vector;
  /** The body that it is deepest in. */
  readonly deepest: Body;
}

interface Way {
  readonly direction: Vector;
  distance: number;
}

const MAX_WAYS = 16;
const MAX_DISTANCE = 2 ** 24;
/** A deeper overlap blocks a way. */
const BLOCKING_DEPTH = 500;
/** A piece that reaches no farther past the exit is behind it. */
const FLUSH = 100;

/** It sets each body's `exit`, and gives the meetings that remain. */
export function findExits(tick: Tick, meetings: readonly Meeting[]): Meeting[] {
  const anchored = meetings.filter(({ a }) => !a.actor.isDynamic);
  for (const [actor, group] of groupBy(anchored, ({ b }) => b.actor)) {
    actor.exit = exitOf(tick, actor, group);
  }
  const leaving = new Set<ActorPiece>();
  return meetings.flatMap((meeting) => {
    const { a, b } = meeting;
    const { exit } = b.actor;
    if (exit === null || !isBehindExit(a, exit)) return meeting;
    if (leaving.has(b)) return [];
    leaving.add(b);
    return { ...meeting, time: 0, manifold: against(exit.plane, convexOf(place(b))) };
  });
}

export function isBehindExit(piece: ActorPiece, { plane, centre, deepest }: Exit): boolean {
  return (
    isInSolid(piece, deepest) &&
    height(convexNear(piece, centre), plane.point, plane.normal) <= FLUSH
  );
}

function isInSolid({ actor, body, sensor, oneWay }: ActorPiece, deepest: Body): boolean {
  const movesAlike = equal(body.velocity, deepest.velocity) && body.spin === deepest.spin;
  return movesAlike && !actor.isDynamic && !sensor && !oneWay;
}

function exitOf(tick: Tick, actor: Actor, meetings: readonly Meeting[]): Exit | null {
  const overlapping = meetings
    .map((meeting) => ({ meeting, depth: -startingSeparation(meeting) }))
    .filter(({ depth }) => depth > 0);
  const tooDeep = overlapping.filter(({ meeting, depth }) => isTooDeep(tick, meeting, depth));
  const deepest = firstBy(tooDeep, (p, q) => q.depth - p.depth)?.meeting;
  if (deepest === undefined) return null;

  const { centre } = actor;
  const solid = tick.pieces.filter((piece) => isInSolid(piece, deepest.a.body));
  const inSolid = overlapping.filter(({ meeting }) => isInSolid(meeting.a, deepest.a.body));
  const normals = inSolid.flatMap(({ meeting }) => convexNear(meeting.a, centre).normals);
  const way = shortestWay(tick, actor, solid, waysAlong([deepest.manifold.normal, ...normals]));
  const far = way === null ? null : planeAt(actor, way);
  const blocking = inSolid
    .filter(({ depth }) => depth > BLOCKING_DEPTH)
    .map(({ meeting }) => meeting.a);
  // A body whose centre is in the open stays on that side of the solid.
  const isBeyond = far === null || project(subtract(far.point, centre), far.normal) > 0;
  const plane = isBeyond ? (nearestPlane(centre, blocking) ?? far) : far;
  return plane === null ? null : { plane, centre, deepest: deepest.a.body };
}

/** The surface of some pieces that is nearest to a point, or null unless it is outside them all. */
function nearestPlane(point: Vector, pieces: readonly ActorPiece[]): Plane | null {
  const manifolds = pieces.map((piece) => collideWithPoint(convexNear(piece, point), point));
  const nearest = firstBy(manifolds, (p, q) => p.separation - q.separation);
  if (nearest === undefined || nearest.separation <= 0) return null;
  const { normal, separation } = nearest;
  return { point: subtract(point, along(normal, separation)), normal };
}

function waysAlong(directions: readonly Vector[]): Way[] {
  const ways: Way[] = [];
  for (const direction of directions) {
    const isNew = !ways.some((way) => equal(way.direction, direction));
    if (isNew && ways.length < MAX_WAYS) ways.push({ direction, distance: 0 });
  }
  return ways;
}

/** It always extends the shortest way, until one is clear. */
function shortestWay(
  tick: Tick,
  actor: Actor,
  solid: readonly ActorPiece[],
  ways: readonly Way[],
): Way | null {
  for (;;) {
    const way = firstBy(ways, (p, q) => p.distance - q.distance) ?? itemAt(ways, 0);
    if (way.distance > MAX_DISTANCE) return null;
    const step = clearance(tick, actor, solid, way);
    if (step === 0) return way.distance === 0 ? null : way;
    way.distance += step;
  }
}

/** How much farther a body must go along a way to clear the pieces that block it there. */
function clearance(
  tick: Tick,
  actor: Actor,
  solid: readonly ActorPiece[],
  { direction, distance }: Way,
): number {
  const centre = add(actor.centre, along(direction, distance));
  let step = 0;
  for (const piece of actor.pieces.filter(({ sensor }) => !sensor)) {
    const placed = place(centredAt(piece, centre));
    const convex = convexOf(placed);
    const bounds = hull(convex);
    const behind = height(convex, centre, negate(direction));
    for (const other of solid) {
      if (!overlap(other.bounds, bounds) || !canMeet(tick, piece, other)) continue;
      if (collide(place(other), placed).separation >= -BLOCKING_DEPTH) continue;
      step = Math.max(step, height(convexNear(other, centre), centre, direction) + behind);
    }
  }
  return step;
}

/** The plane that is just behind a body at the end of a way. */
function planeAt(actor: Actor, { direction, distance }: Way): Plane {
  const behind = actor.height(negate(direction));
  return { point: add(actor.centre, along(direction, distance - behind)), normal: direction };
}
