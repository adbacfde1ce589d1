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
  rotation,
  unrotate,
  vector,
  X_AXIS,
  ZERO,
  type Vector,
} from "../../math/vector.js";
import { MAX_HALF } from "../body.js";
import { outerRadius, type Shape } from "../shape.js";

/** What a body does over a tick, at an even pace. [physics.path] */
export interface Path {
  readonly move: Vector;
  readonly turn: number;
}

/** A shape and where it is. Every body is one. */
export interface Pose {
  readonly shape: Shape;
  readonly position: Vector;
  readonly angle: number;
}

/** A moving shape. [physics.path] */
export interface Figure extends Pose {
  readonly path: Path;
}

/** A shape at one moment, with its angle worked out as a direction. [physics.shape] */
export interface Placed extends Shape {
  readonly centre: Vector;
  readonly facing: Vector;
}

export const NO_PATH: Path = { move: ZERO, turn: 0 };

export function isNoPath(path: Path): boolean {
  return isZero(path.move) && path.turn === 0;
}

export function figureOf({ shape, position, angle }: Pose, path: Path = NO_PATH): Figure {
  return { shape, position, angle, path };
}

/** [physics.shape] */
export function place({ shape: { kind, half }, position, angle }: Pose): Placed {
  return { kind, half, centre: position, facing: kind === "circle" ? X_AXIS : rotation(angle) };
}

/** The part of a path before a time, which runs from 0 to ONE. [physics.path] */
export function until({ move, turn }: Path, time: number): Path {
  return { move: vector(scale(move.x, time), scale(move.y, time)), turn: scale(turn, time) };
}

/** The pose at the end of a path. [physics.path] */
export function moved({ shape, position, angle }: Pose, { move, turn }: Path): Pose {
  return { shape, position: add(position, move), angle: turned(angle, turn) };
}

/** [physics.path] */
export function placeAt(figure: Figure, time: number): Placed {
  return place(time === 0 ? figure : moved(figure, until(figure.path, time)));
}

/** A bound on how far turning moves any point of the outline. [physics.path] */
export function swing({ shape, path }: Figure): number {
  if (shape.kind === "circle" || path.turn === 0) return 0;
  return mulDivCeil(Math.abs(path.turn), outerRadius(shape), RADIAN);
}

/** How far the outline reaches from the centre along a direction. [physics.bounds] */
export function extent({ kind, half, facing }: Placed, direction: Vector): number {
  return kind === "circle" ? half.x : project(half, absolute(unrotate(direction, facing)));
}

/** Keeps only the near part of a huge box, whose far corners magnify rounding. [physics.crop] */
export function crop(placed: Placed, toward: Vector): Placed {
  const { kind, half, centre, facing } = placed;
  if (largest(half) <= MAX_HALF) return placed;
  const kept = vector(Math.min(half.x, MAX_HALF), Math.min(half.y, MAX_HALF));
  const shift = vector(
    clampAbs(toward.x - centre.x, half.x - kept.x),
    clampAbs(toward.y - centre.y, half.y - kept.y),
  );
  return { kind, half: kept, centre: add(centre, shift), facing };
}
