/** Top speeds, and spin as the speed that it gives a point at the outer radius. */

import { RADIAN } from "../math/angle.js";
import * as int64 from "../math/int64.js";
import { divNearest, divTrunc, shiftRound } from "../math/integer.js";
import { mulDivNearest, mulDivTrunc } from "../math/products.js";
import { dot, isNoLongerThan, vector, type Vector } from "../math/vector.js";

export const MAX_SPEED = 8_000_000;

/** The spin of one radian a second. */
const UNIT_SPIN = 65536;

/** [physics.rim] */
export function rimSpeed(spin: number, radius: number): number {
  return shiftRound(spin * radius, 16);
}

/** [physics.rim] */
export function spinFor(rim: number, radius: number): number {
  return divNearest(rim * UNIT_SPIN, radius);
}

/** [physics.speed-limit] */
export function maxSpin(radius: number): number {
  return divTrunc(MAX_SPEED * UNIT_SPIN, radius);
}

/** How far a spin turns a body in one tick. [physics.flight] */
export function turnPerTick(spin: number, rate: number): number {
  return mulDivNearest(spin, RADIAN, rate * UNIT_SPIN);
}

/** The length rounds up and the result down, so it never exceeds `most`. [physics.speed-limit] */
export function limitSpeed(velocity: Vector, most: number): Vector {
  if (isNoLongerThan(velocity, most)) return velocity;
  const speed = Number(int64.isqrt(dot(velocity, velocity) - 1n)) + 1;
  return vector(mulDivTrunc(velocity.x, most, speed), mulDivTrunc(velocity.y, most, speed));
}
