import { cos, sin } from "./angle.js";
import { ONE, ratio, scale } from "./fixed.js";
import * as int64 from "./int64.js";
import { clampAbs, isqrt, shiftRound } from "./integer.js";
import { isExact, wideProduct } from "./products.js";

/** Each component fits an int32. A *direction* is a unit vector of Q20 numbers. */
export interface Vector {
  readonly x: number;
  readonly y: number;
}

export function vector(x: number, y: number): Vector {
  return { x, y };
}

export const ZERO = vector(0, 0);
export const X_AXIS = vector(ONE, 0);
export const Y_AXIS = vector(0, ONE);

export function add(a: Vector, b: Vector): Vector {
  return vector(a.x + b.x, a.y + b.y);
}

export function subtract(a: Vector, b: Vector): Vector {
  return vector(a.x - b.x, a.y - b.y);
}

export function negate(v: Vector): Vector {
  return vector(-v.x, -v.y);
}

export function absolute(v: Vector): Vector {
  return vector(Math.abs(v.x), Math.abs(v.y));
}

/** A quarter turn. */
export function perp(v: Vector): Vector {
  return vector(-v.y, v.x);
}

export function equal(a: Vector, b: Vector): boolean {
  return a.x === b.x && a.y === b.y;
}

export function isZero(v: Vector): boolean {
  return v.x === 0 && v.y === 0;
}

/** The greater magnitude of the two components. */
export function largest(v: Vector): number {
  return Math.max(Math.abs(v.x), Math.abs(v.y));
}

/** Applies a function of a number to each component. */
export function mapEach(v: Vector, change: (component: number) => number): Vector {
  return vector(change(v.x), change(v.y));
}

export function clampEach(v: Vector, most: number): Vector {
  return vector(clampAbs(v.x, most), clampAbs(v.y, most));
}

/** [math.products] */
export function dot(a: Vector, b: Vector): bigint {
  return wideProduct(a.x, b.x) + wideProduct(a.y, b.y);
}

/** [math.products] */
export function cross(a: Vector, b: Vector): bigint {
  return wideProduct(a.x, b.y) - wideProduct(a.y, b.x);
}

/** `dot`, for vectors so short that the result has at most 53 bits. [math.products] */
export function shortDot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y;
}

/** `cross`, for vectors so short that the result has at most 53 bits. [math.products] */
export function shortCross(a: Vector, b: Vector): number {
  return a.x * b.y - a.y * b.x;
}

/** [math.length] */
export function length(v: Vector): number {
  const square = v.x * v.x + v.y * v.y;
  return isExact(square) ? isqrt(square) : Number(int64.isqrt(dot(v, v)));
}

/** `dot(v, v) <= most * most` */
export function isNoLongerThan(v: Vector, most: number): boolean {
  // A square that is too large to be exact is still larger than one that is exact.
  if (isExact(most * most)) return v.x * v.x + v.y * v.y <= most * most;
  return dot(v, v) <= wideProduct(most, most);
}

/** Doubles a vector that is not zero until one of its components reaches `least`. */
export function magnify(v: Vector, least: number): Vector {
  let factor = 1;
  while (largest(v) * factor < least) factor *= 2;
  return vector(v.x * factor, v.y * factor);
}

/** [math.normalise] */
export function normalise(v: Vector): Vector {
  if (isZero(v)) return ZERO;
  const long = magnify(v, 2 ** 29);
  const size = length(long);
  return vector(ratio(long.x, size), ratio(long.y, size));
}

/** How far v reaches along a direction. The sum has at most 52 bits. [math.project] */
export function project(v: Vector, direction: Vector): number {
  return shiftRound(v.x * direction.x + v.y * direction.y, 20);
}

/** [math.project] */
export function along(direction: Vector, distance: number): Vector {
  return vector(scale(distance, direction.x), scale(distance, direction.y));
}

/** [math.rotate] */
export function rotation(angle: number): Vector {
  return angle === 0 ? X_AXIS : vector(cos(angle), sin(angle));
}

/** From a body's frame into the world. [math.rotate] */
export function rotate(v: Vector, facing: Vector): Vector {
  return vector(
    shiftRound(v.x * facing.x - v.y * facing.y, 20),
    shiftRound(v.x * facing.y + v.y * facing.x, 20),
  );
}

/** From the world into a body's frame. [math.rotate] */
export function unrotate(v: Vector, facing: Vector): Vector {
  return vector(project(v, facing), project(v, perp(facing)));
}
