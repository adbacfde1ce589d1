/** Arithmetic over the whole of int64, on BigInts. `integer.ts` has the fast forms for numbers. */

import { ensure } from "../errors.js";

const LOWEST = -(2n ** 63n);

function abs(a: bigint): bigint {
  return a < 0n ? -a : a;
}

/** The step that takes a truncated quotient away from zero. */
function awayFromZero(a: bigint, b: bigint): bigint {
  return a < 0n === b < 0n ? 1n : -1n;
}

/** [math.div-trunc] [math.div-errors] */
export function divTrunc(a: bigint, b: bigint): bigint {
  ensure(b !== 0n, "division_by_zero");
  ensure(a !== LOWEST || b !== -1n, "overflow");
  return a / b;
}

/** [math.div-floor] */
export function divFloor(a: bigint, b: bigint): bigint {
  const quotient = divTrunc(a, b);
  return a % b !== 0n && awayFromZero(a, b) < 0n ? quotient - 1n : quotient;
}

/** [math.div-ceil] */
export function divCeil(a: bigint, b: bigint): bigint {
  const quotient = divTrunc(a, b);
  return a % b !== 0n && awayFromZero(a, b) > 0n ? quotient + 1n : quotient;
}

/** A tie goes away from zero. [math.div-nearest] */
export function divNearest(a: bigint, b: bigint): bigint {
  const quotient = divTrunc(a, b);
  return 2n * abs(a % b) >= abs(b) ? quotient + awayFromZero(a, b) : quotient;
}

/** It has the sign of a. [math.remainder] */
export function remTrunc(a: bigint, b: bigint): bigint {
  ensure(b !== 0n, "division_by_zero");
  return a % b;
}

/** It has the sign of b. [math.remainder] */
export function remFloor(a: bigint, b: bigint): bigint {
  return (remTrunc(a, b) + b) % b;
}

/** [math.shift] */
export function shiftFloor(a: bigint, bits: bigint): bigint {
  return a >> bits;
}

/** [math.shift] */
export function shiftCeil(a: bigint, bits: bigint): bigint {
  return divCeil(a, 1n << bits);
}

/** [math.shift] */
export function shiftTrunc(a: bigint, bits: bigint): bigint {
  return divTrunc(a, 1n << bits);
}

/** [math.shift] */
export function shiftNearest(a: bigint, bits: bigint): bigint {
  return divNearest(a, 1n << bits);
}

/** A tie goes up, for either sign. [math.shift-round] */
export function shiftRound(a: bigint, bits: bigint): bigint {
  return bits === 0n ? a : (a + (1n << (bits - 1n))) >> bits;
}

/** A double's root is only a guess above 2^52, so it is corrected. [math.isqrt] */
export function isqrt(a: bigint): bigint {
  ensure(a >= 0n, "out_of_range");
  let root = BigInt(Math.floor(Math.sqrt(Number(a))));
  while (root * root > a) root -= 1n;
  while ((root + 1n) * (root + 1n) <= a) root += 1n;
  return root;
}

/** [math.scale] */
export function scale(value: bigint, factor: bigint): bigint {
  return shiftRound(value * factor, 20n);
}

/** [math.scale] */
export function ratio(numerator: bigint, denominator: bigint): bigint {
  return divNearest(numerator << 20n, denominator);
}

/** [math.angle] */
export function turned(angle: bigint, turn: bigint): bigint {
  return BigInt.asUintN(32, angle + turn);
}
