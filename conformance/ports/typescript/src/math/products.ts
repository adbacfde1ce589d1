/**
 * Products that may pass 2^53 on the way to a result that does not.
 *
 * Each is tried in doubles, and done again in BigInts if it was too large to be exact. Ordinary
 * worlds almost never take the slow path.
 */

import * as int64 from "./int64.js";
import { divCeil, divNearest, divTrunc, shiftRound } from "./integer.js";

/** Whether a product of doubles is exact, with room to add another such. */
export function isExact(product: number): boolean {
  return Math.abs(product) < 2 ** 52;
}

export function wideProduct(a: number, b: number): bigint {
  return BigInt(a) * BigInt(b);
}

/** `div_trunc(a * b, divisor)` [math.div-trunc] */
export function mulDivTrunc(a: number, b: number, divisor: number): number {
  if (isExact(a * b)) return divTrunc(a * b, divisor);
  return Number(int64.divTrunc(wideProduct(a, b), BigInt(divisor)));
}

/** `div_ceil(a * b, divisor)` [math.div-ceil] */
export function mulDivCeil(a: number, b: number, divisor: number): number {
  if (isExact(a * b)) return divCeil(a * b, divisor);
  return Number(int64.divCeil(wideProduct(a, b), BigInt(divisor)));
}

/** `div_nearest(a * b, divisor)` [math.div-nearest] */
export function mulDivNearest(a: number, b: number, divisor: number): number {
  if (isExact(a * b)) return divNearest(a * b, divisor);
  return Number(int64.divNearest(wideProduct(a, b), BigInt(divisor)));
}

/** `shift_round(a * b, bits)` [math.shift-round] */
export function mulShiftRound(a: number, b: number, bits: number): number {
  if (isExact(a * b)) return shiftRound(a * b, bits);
  return Number(int64.shiftRound(wideProduct(a, b), BigInt(bits)));
}

/** `shift_round(a * b + c * d, bits)` [math.shift-round] */
export function mulAddShiftRound(a: number, b: number, c: number, d: number, bits: number): number {
  if (isExact(a * b) && isExact(c * d)) return shiftRound(a * b + c * d, bits);
  return Number(int64.shiftRound(wideProduct(a, b) + wideProduct(c, d), BigInt(bits)));
}

/** `shift_round(a * b + c * d + e * f, 20)` [math.shift-round] */
export function scaleSum(a: number, b: number, c: number, d: number, e: number, f: number): number {
  const size = Math.abs(a * b) + Math.abs(c * d) + Math.abs(e * f);
  if (isExact(size)) return shiftRound(a * b + c * d + e * f, 20);
  return Number(int64.shiftRound(wideProduct(a, b) + wideProduct(c, d) + wideProduct(e, f), 20n));
}
