/** Whether one surface covers the place where a piece has met another. [shapes.seams] */

import { firstBy, itemAt } from "../../lists.js";
import { divTrunc } from "../../math/integer.js";
import { add, along, equal, negate, project, subtract, type Vector } from "../../math/vector.js";
import { endOf, faceToward, height, type Convex } from "../geometry/convex.js";
import { against, type Plane } from "../geometry/convexes.js";
import { convexNear, until } from "../geometry/figure.js";
import { flip, pointOnB, type Manifold } from "../geometry/manifold.js";
import type { Actor, ActorPiece } from "./actor.js";
import type { Meeting } from "./contact.js";
import { AGREEMENT } from "./seams.js";
import type { Tick } from "./tick.js";

/** A meeting is hidden, or gets a new time and manifold. Null is no verdict. */
export type Verdict = "hidden" | Pick<Meeting, "time" | "manifold"> | null;

/** Surfaces that are this close count as flush. */
export const FLUSH = 100;
/** The same, for surfaces that can move against each other. */
const LOOSE_FLUSH = 500;
/** The cosine from which two such surfaces are parallel. */
const PARALLEL = 1_048_320;
/** A face that the slider is this much deeper behind is not the one that it has met. */
const MAX_EXTRA_DEPTH = 1000;

/** A meeting, seen as one piece that slides on the surface of the other. */
export class View {
  readonly surface: ActorPiece;

  constructor(
    readonly meeting: Meeting,
    readonly slider: ActorPiece,
  ) {
    this.surface = slider === meeting.b ? meeting.a : meeting.b;
  }

  get isSurfaceA(): boolean {
    return this.surface === this.meeting.a;
  }

  /** From the surface to the slider. */
  get outward(): Vector {
    const { normal } = this.meeting.manifold;
    return this.isSurfaceA ? normal : negate(normal);
  }

  /** Piece b is dynamic, so only piece a can be large enough to be cropped. */
  convexOf(piece: ActorPiece): Convex {
    return convexNear(piece, this.meeting.b.position);
  }
}

/** The two views have the same slider. */
export function judge({ rate }: Tick, view: View, cover: View): Verdict {
  const plane = coveringPlane(cover);
  if (plane === null) return null;
  const { point, normal } = plane;
  const surface = view.convexOf(view.surface);
  if (project(view.outward, normal) >= AGREEMENT && meetsAtFace(view, surface)) return null;

  const [own, other] = [view.surface.actor, cover.surface.actor];
  const isLoose = own !== other && (own.isDynamic || other.isDynamic);
  if (isLoose && surface.rounding > 0) return null;
  const rise = own === other ? 0 : divTrunc(risingSpeed(own, other, normal), rate);
  const allowance = (isLoose ? LOOSE_FLUSH : FLUSH) - rise;
  if (height(surface, point, normal) <= allowance) {
    return isLoose && !hasParallelFace(surface, normal) ? null : "hidden";
  }
  const isBehind = (v: Vector): boolean => project(subtract(v, point), normal) <= allowance;
  return isLoose ? null : meetExposedFace(view, surface, isBehind);
}

/** The face of the cover's surface on which the slider lies, if there is one. */
function coveringPlane(cover: View): Plane | null {
  const { outward } = cover;
  const surface = cover.convexOf(cover.surface);
  const face = faceToward(surface, outward);
  const normal = surface.normals[face];
  if (normal === undefined) return null;
  const liesFlat =
    cover.meeting.manifold.points.length === 2 && project(normal, outward) >= AGREEMENT;
  return liesFlat || equal(normal, outward) ? planeOf(surface, face) : null;
}

function planeOf({ vertices, normals, rounding }: Convex, face: number): Plane {
  const normal = itemAt(normals, face);
  return { point: add(itemAt(vertices, face), along(normal, rounding)), normal };
}

function meetsAtFace(view: View, surface: Convex): boolean {
  const { outward } = view;
  return (
    surface.normals.some((normal) => equal(normal, outward)) ||
    view.convexOf(view.slider).normals.some((normal) => equal(negate(normal), outward))
  );
}

function risingSpeed({ start }: Actor, cover: Actor, normal: Vector): number {
  return Math.max(project(subtract(start, cover.start), normal), 0) + Math.abs(start.rim);
}

function hasParallelFace(surface: Convex, normal: Vector): boolean {
  return project(itemAt(surface.normals, faceToward(surface, normal)), normal) >= PARALLEL;
}

/** The slider has met a part of a ramp that is under the cover, and should meet its slope. */
function meetExposedFace(view: View, surface: Convex, isBehind: (v: Vector) => boolean): Verdict {
  const { time, manifold } = view.meeting;
  const { move } = until(view.surface.path, time);
  const points = manifold.points.map((point) =>
    view.isSurfaceA ? point.onA : pointOnB(point, manifold.normal),
  );
  if (!points.every((point) => isBehind(subtract(point, move)))) return null;

  const exposed = surface.normals.flatMap((normal, face) => {
    const plane = planeOf(surface, face);
    const end = add(endOf(surface, face), along(normal, surface.rounding));
    return isBehind(plane.point) && isBehind(end) ? [] : plane;
  });
  if (exposed.some(({ normal }) => equal(normal, view.outward))) return null;
  const best = farthestFrom(exposed, view.convexOf(view.slider));
  if (best === undefined || best.separation < Math.min(manifold.separation, 0) - MAX_EXTRA_DEPTH)
    return null;
  return { time: 0, manifold: view.isSurfaceA ? best : flip(best) };
}

function farthestFrom(planes: readonly Plane[], slider: Convex): Manifold | undefined {
  const manifolds = planes.map((plane) => against(plane, slider));
  return firstBy(manifolds, (p, q) => q.separation - p.separation);
}
