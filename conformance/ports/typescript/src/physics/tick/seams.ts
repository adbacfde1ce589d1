/** In revision 1, flush static boxes act as one surface, so nothing trips. [physics.seams] */

import { groupBy } from "../../lists.js";
import { equal, project, subtract, type Vector } from "../../math/vector.js";
import { FACES, quarterTurns } from "../geometry/boxes.js";
import { collideAt } from "../geometry/collide.js";
import { crop, extent, place } from "../geometry/figure.js";
import type { ActorPiece } from "./actor.js";
import type { Meeting } from "./contact.js";
import type { PiecePair } from "./pairs.js";

/** Surfaces that are this close count as flush. */
const FLUSH = 20;
/** The cosine, 15/16, from which a box's normal agrees with a surface's. */
export const AGREEMENT = 983_040;

export function smoothSeams(meetings: readonly Meeting[], pairs: readonly PiecePair[]): Meeting[] {
  const meetingsOf = groupBy(meetings.filter(isWithStatic), ({ b }) => b);
  const pairsOf = groupBy(pairs.filter(isWithStatic), ({ b }) => b);
  const removed = new Set<Meeting>();
  for (const [b, group] of meetingsOf) {
    for (const meeting of group) {
      const hides = (other: Meeting): boolean =>
        !removed.has(other) && covers(other.a, other.manifold.normal, meeting);
      if (group.some(hides)) removed.add(meeting);
    }
    for (const meeting of group) {
      if (!removed.has(meeting)) adoptSurface(meeting, pairsOf.get(b) ?? []);
    }
  }
  return meetings.filter((meeting) => !removed.has(meeting));
}

/** Only a static body covers, or is covered. */
function isWithStatic({ a }: PiecePair): boolean {
  return a.body.type === "static";
}

/** A meeting with a hidden corner takes the manifold of the surface that hides it. */
function adoptSurface(meeting: Meeting, neighbours: readonly PiecePair[]): void {
  for (const { a: surface } of neighbours) {
    if (surface === meeting.a) continue;
    const manifold = collideAt(surface, meeting.b, meeting.time);
    const isAsNear = manifold.separation <= meeting.manifold.separation + FLUSH;
    if (manifold.points.length > 0 && isAsNear && covers(surface, manifold.normal, meeting)) {
      meeting.manifold = manifold;
      return;
    }
  }
}

function covers(surface: ActorPiece, normal: Vector, { a, b, manifold }: Meeting): boolean {
  const agrees =
    b.shape.kind === "circle"
      ? equal(manifold.normal, normal)
      : project(manifold.normal, normal) >= AGREEMENT;
  return (
    !agrees &&
    hasFace(surface, normal) &&
    height(a, b.position, normal) <= height(surface, b.position, normal) + FLUSH
  );
}

function hasFace(piece: ActorPiece, normal: Vector): boolean {
  const { kind, facing } = place(piece);
  return kind === "box" && FACES.some((face) => equal(quarterTurns(facing, face), normal));
}

/** How far a body reaches past a point, along a direction. */
function height(piece: ActorPiece, origin: Vector, up: Vector): number {
  const placed = crop(place(piece), origin);
  if (placed.kind === "piece") throw new TypeError("Revision 1 has only plain shapes.");
  return project(subtract(placed.centre, origin), up) + extent(placed, placed.facing, up);
}
