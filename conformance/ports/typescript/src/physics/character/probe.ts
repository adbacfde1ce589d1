/** A character's tests against the world. */

import { firstBy, itemAt } from "../../lists.js";
import { cos, turned } from "../../math/angle.js";
import { ONE, scale } from "../../math/fixed.js";
import { divCeil, divTrunc } from "../../math/integer.js";
import {
  add,
  along,
  isZero,
  mapEach,
  negate,
  perp,
  project,
  subtract,
  ZERO,
  type Vector,
} from "../../math/vector.js";
import { overlap, sweptBounds } from "../geometry/bounds.js";
import { collideAt } from "../geometry/collide.js";
import { faceToward, height } from "../geometry/convex.js";
import {
  centredAt,
  convexNear,
  convexOf,
  figureOf,
  moved,
  place,
  swing,
  until,
  type Figure,
} from "../geometry/figure.js";
import { nearestPoint, type Manifold } from "../geometry/manifold.js";
import { closing, sweep } from "../geometry/sweep.js";
import { isSolid } from "../one-way.js";
import type { Actor, ActorPiece } from "../tick/actor.js";
import { canMeet } from "../tick/pairs.js";
import { isPassing } from "../tick/passing.js";
import type { Tick } from "../tick/tick.js";
import { SKIN, type CharacterSettings } from "./character.js";
import { pathDuring, type Interval, type Obstacle } from "./obstacle.js";

export type SurfaceKind = "floor" | "wall" | "ceiling";

/** A surface whose normal has no more than this along `up` cannot hold a character. */
const UPRIGHT = 4096;

/** A piece of the character and a piece of another body, each on its path during a cast. */
interface Candidate {
  readonly piece: ActorPiece;
  readonly own: Figure & { readonly oneWay: boolean };
  readonly other: Figure & { readonly oneWay: boolean };
}

/** The specification's `part`. [character.cast] */
export function part(move: Vector, fraction: number): Vector {
  return mapEach(move, (component) => scale(component, fraction));
}

export class Probe {
  readonly up: Vector;
  readonly side: Vector;
  readonly #pieces: readonly ActorPiece[];
  /** The cosine of the steepest floor. */
  readonly #leastLevel: number;

  constructor(
    private readonly tick: Tick,
    actor: Actor,
    readonly settings: CharacterSettings,
  ) {
    this.up = settings.up;
    this.side = perp(settings.up);
    this.#pieces = actor.pieces.filter(({ sensor }) => !sensor);
    this.#leastLevel = cos(turned(settings.maxSlope, 6_000_000));
  }

  /** The first obstacle to a move. [character.cast] */
  cast(centre: Vector, move: Vector, interval: Interval): Obstacle | undefined {
    return this.first(this.#obstacles(centre, move, interval));
  }

  /** The floor that is within a distance below a centre. [character.snap] */
  castDown(centre: Vector, distance: number, time: number): Obstacle | undefined {
    const move = along(negate(this.up), distance);
    const obstacles = this.#obstacles(centre, move, { from: time, to: time }).filter(
      ({ normal }) => project(normal, this.up) > UPRIGHT,
    );
    const free = this.first(obstacles)?.fraction ?? 0;
    const reached = obstacles.filter(
      ({ fraction }) => scale(distance, fraction) <= scale(distance, free) + 2 * SKIN,
    );
    const isFloor = (obstacle: Obstacle): boolean =>
      this.kindOf(add(centre, part(move, obstacle.fraction)), obstacle) === "floor";
    const floor = this.first(reached.filter(isFloor)) ?? this.#pitAmong(reached);
    return floor === undefined ? undefined : { ...floor, fraction: free };
  }

  /** The solid pieces that are nearer than a gap. [character.recover] */
  nearby(centre: Vector, gap: number, time: number): Obstacle[] {
    return this.#candidates(centre, ZERO, { from: time, to: time }).flatMap(
      ({ piece, own, other }) => {
        const manifold = collideAt(other, own, 0);
        const { separation, normal, points } = manifold;
        if (separation >= gap || points.length === 0 || !isSolid(other, own, separation, normal))
          return [];
        return obstacleAt(piece, time, manifold, 0);
      },
    );
  }

  /** The obstacles are in the order of the character's own pieces. [character.cast] */
  first(
    obstacles: readonly Obstacle[],
    key: "fraction" | "separation" = "fraction",
  ): Obstacle | undefined {
    return firstBy(
      obstacles,
      (p, q) =>
        p[key] - q[key] ||
        project(q.normal, this.up) - project(p.normal, this.up) ||
        p.piece.body.id - q.piece.body.id ||
        p.piece.collider - q.piece.collider ||
        p.piece.number - q.piece.number,
    );
  }

  /** [character.surfaces] */
  kindOf(centre: Vector, obstacle: Obstacle): SurfaceKind {
    const { normal, point } = obstacle;
    if (isZero(this.up)) return "wall";
    if (this.isLevel(normal)) return "floor";
    if (this.isLevel(negate(normal))) return "ceiling";
    const isStep =
      project(normal, this.up) > UPRIGHT &&
      this.aboveFeet(centre, point) <= this.settings.stepHeight &&
      this.levelFace(obstacle) !== undefined;
    return isStep ? "floor" : "wall";
  }

  /** [character.surfaces] */
  isLevel(normal: Vector): boolean {
    return project(normal, this.up) >= this.#leastLevel;
  }

  /** How high a point is above the character's lowest point. [character.surfaces] */
  aboveFeet(centre: Vector, point: Vector): number {
    const down = negate(this.up);
    return Math.max(
      ...this.#pieces.map((piece) =>
        height(convexOf(place(centredAt(piece, centre))), point, down),
      ),
    );
  }

  /** The normal of the level face on whose edge an obstacle is. [character.surfaces] */
  levelFace({ piece, when, point }: Obstacle): Vector | undefined {
    const convex = convexNear(moved(piece, until(piece.path, when)), point);
    const face = faceToward(convex, this.up);
    const normal = convex.normals[face];
    if (normal === undefined || !this.isLevel(normal)) return undefined;
    const above = project(subtract(point, itemAt(convex.vertices, face)), normal);
    return above >= convex.rounding - SKIN ? normal : undefined;
  }

  /** Two steep slopes that hold a character are a floor. [character.surfaces] */
  pit(obstacle: Obstacle): Obstacle {
    return { ...obstacle, normal: this.up };
  }

  /** [character.snap] */
  #pitAmong(slopes: readonly Obstacle[]): Obstacle | undefined {
    const facing = slopes.filter(({ normal }) => project(normal, this.side) > 0);
    const first = this.first(facing);
    return first !== undefined && facing.length < slopes.length ? this.pit(first) : undefined;
  }

  /** [character.cast] */
  #obstacles(centre: Vector, move: Vector, interval: Interval): Obstacle[] {
    return this.#candidates(centre, move, interval).flatMap(
      (candidate) => sweepTo(candidate, interval) ?? [],
    );
  }

  /** [character.cast] */
  #candidates(centre: Vector, move: Vector, interval: Interval): Candidate[] {
    const { tick } = this;
    return this.#pieces.flatMap((ownPiece) => {
      const own = {
        ...figureOf(centredAt(ownPiece, centre), { move, turn: 0 }),
        oneWay: ownPiece.oneWay,
      };
      const bounds = sweptBounds(own);
      return tick.pieces
        .filter(
          (piece) =>
            overlap(piece.bounds, bounds) &&
            !piece.sensor &&
            canMeet(tick, ownPiece, piece) &&
            !isPassing(ownPiece.actor, piece),
        )
        .map((piece) => ({
          piece,
          own,
          other: { ...during(piece, interval), oneWay: piece.oneWay },
        }));
    });
  }
}

/** [character.cast] */
function during(figure: Figure, interval: Interval): Figure {
  return figureOf(
    moved(figure, until(figure.path, interval.from)),
    pathDuring(figure.path, interval),
  );
}

/** It sweeps to a little inside the skin, and steps back out to it. [character.cast] */
function sweepTo({ piece, own, other }: Candidate, { from, to }: Interval): Obstacle | null {
  const start = collideAt(other, own, 0).separation;
  const nearest = Math.min(12, start - 3);
  const stride = Math.max(8, divTrunc(swing(other), 8));
  const hit = sweep(other, own, { aim: 8 - nearest, stride, limit: -nearest });
  if (hit === null) return null;
  const { time, manifold } = hit;
  const { normal, separation, points } = manifold;
  if (points.length === 0 || !isSolid(other, own, start, normal)) return null;
  const back = divCeil((SKIN - separation) * ONE, Math.max(closing(other, own, normal), 1));
  const fraction = start > SKIN + 2 ? Math.max(time - back, 0) : 0;
  return obstacleAt(piece, from + scale(to - from, time), manifold, fraction);
}

function obstacleAt(
  piece: ActorPiece,
  when: number,
  { normal, separation, points }: Manifold,
  fraction: number,
): Obstacle {
  return { piece, when, point: nearestPoint(points).onA, normal, separation, fraction };
}
