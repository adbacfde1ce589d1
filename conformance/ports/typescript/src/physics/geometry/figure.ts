/** Shapes that have a place, and perhaps a path. */

import { RADIAN, turned } from "../../math/angle.js";
import { scale } from "../../math/fixed.js";
import { clampAbs } from "../../math/integer.js";
import { mulDivCeil } from "../../math/products.js";
import {
  absolute,
  add,
  isZero,
  largest,
  project,
  rotate,
  rotation,
  subtract,
  unrotate,
  vector,
  X_AXIS,
  ZERO,
  type Vector,
} from "../../math/vector.js";
import { MAX_HALF } from "../body.js";
import {
  innerRadius,
  outerRadius,
  type PieceShape,
  type PlainShape,
  type Solid,
} from "../shape.js";
import { roundedBox, transformed, type Convex } from "./convex.js";

/** What a body does over a tick, at an even pace. [physics.path] */
export interface Path {
  readonly move: Vector;
  readonly turn: number;
}

/** A shape and where it is. The position is that of the centre about which it turns. */
export interface Pose {
  readonly shape: Solid;
  readonly position: Vector;
  readonly angle: number;
}

/** A moving shape. [physics.path] */
export interface Figure extends Pose {
  readonly path: Path;
}

interface Placement {
  readonly centre: Vector;
  readonly facing: Vector;
}

export interface PlacedPlain extends PlainShape, Placement {}
interface PlacedPiece extends Pick<PieceShape, "kind" | "convex">, Placement {}

/** A shape at one moment, with its angle worked out as a direction. [physics.shape] */
export type Placed = PlacedPlain | PlacedPiece;

export const NO_PATH: Path = { move: ZERO, turn: 0 };

export function isNoPath(path: Path): boolean {
  return isZero(path.move) && path.turn === 0;
}

export function figureOf({ shape, position, angle }: Pose, path: Path = NO_PATH): Figure {
  return { shape, position, angle, path };
}

/** [physics.shape] */
export function place({ shape, position: centre, angle }: Pose): Placed {
  const facing = shape.kind === "circle" ? X_AXIS : rotation(angle);
  if (shape.kind === "piece") return { kind: shape.kind, convex: shape.convex, centre, facing };
  return { kind: shape.kind, half: shape.half, centre, facing };
}

/** The same shape at the same angle, with another centre. */
export function centredAt({ shape, angle }: Pose, position: Vector): Pose {
  return { shape, position, angle };
}

/** A placed shape in the world's axes. [shapes.convex] */
export function convexOf(placed: Placed): Convex {
  const { centre, facing } = placed;
  if (placed.kind === "piece") return transformed(placed.convex, centre, facing);
  const rounding = placed.kind === "box" ? 0 : innerRadius(placed);
  return transformed(roundedBox(placed.half, rounding), centre, facing);
}

/** The specification's `near`: a shape at the start of the tick, cropped. [shapes.exit] */
export function convexNear(pose: Pose, toward: Vector): Convex {
  return convexOf(crop(place(pose), toward));
}

/** The part of a path before a time, which runs from 0 to ONE. [physics.path] */
export function until({ move, turn }: Path, time: number): Path {
  return { move: vector(scale(move.x, time), scale(move.y, time)), turn: scale(turn, time) };
}

/** What is left of a path after its first part. */
export function remainder(path: Path, first: Path): Path {
  return { move: subtract(path.move, first.move), turn: path.turn - first.turn };
}

/** The pose at the end of a path. [physics.path] */
export function moved({ shape, position, angle }: Pose, { move, turn }: Path): Pose {
  return { shape, position: add(position, move), angle: turned(angle, turn) };
}

/** [physics.path] */
export function placeAt(figure: Figure, time: number): Placed {
  return place(time === 0 ? figure : moved(figure, until(figure.path, time)));
}

/** A bound on how far turning moves any point of the outline. [physics.path] [shapes.pieces] */
export function swing({ shape, path }: Figure): number {
  if (shape.kind === "circle" || path.turn === 0) return 0;
  return arcLength(path.turn, shape.kind === "piece" ? shape.coreRadius : outerRadius(shape));
}

/** How far a turn moves a point at a radius, rounded up. [physics.path] */
export function arcLength(turn: number, radius: number): number {
  return mulDivCeil(Math.abs(turn), radius, RADIAN);
}

/** How far the outline reaches from the centre along a direction. [physics.bounds] */
export function extent({ kind, half }: PlainShape, facing: Vector, direction: Vector): number {
  switch (kind) {
    case "circle":
      return half.x;
    case "box":
      return project(half, absolute(unrotate(direction, facing)));
    case "capsule": {
      // [shapes.capsule]
      const radius = Math.min(half.x, half.y);
      const tip = rotate(vector(half.x - radius, half.y - radius), facing);
      return Math.abs(project(tip, direction)) + radius;
    }
  }
}

/** Keeps only the near part of a huge box, whose far corners magnify rounding. [physics.crop] */
export function crop(placed: Placed, toward: Vector): Placed {
  if (placed.kind === "piece" || largest(placed.half) <= MAX_HALF) return placed;
  const { kind, half, centre, facing } = placed;
  const kept = vector(Math.min(half.x, MAX_HALF), Math.min(half.y, MAX_HALF));
  const shift = vector(
    clampAbs(toward.x - centre.x, half.x - kept.x),
    clampAbs(toward.y - centre.y, half.y - kept.y),
  );
  return { kind, half: kept, centre: add(centre, shift), facing };
}
