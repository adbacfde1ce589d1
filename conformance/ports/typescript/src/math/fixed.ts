/** Fractions: Q20 numbers, and amounts that are spread over ticks. */

import { mulDivNearest, mulDivTrunc, mulShiftRound } from "./products.js";

/** 1.0 as a Q20 number. */
export const ONE = 1 << 20;

/** A value times a Q20 factor. [math.scale] */
export function scale(value: number, factor: number): number {
  return mulShiftRound(value, factor, 20);
}

/** A quotient as a Q20 number. [math.scale] */
export function ratio(numerator: number, denominator: number): number {
  return mulDivNearest(numerator, ONE, denominator);
}

/** One of `parts` near-equal parts, which sum to exactly `total`. [math.portion] */
export function portion(total: number, index: number, parts: number): number {
  return mulDivTrunc(total, index + 1, parts) - mulDivTrunc(total, index, parts);
}
