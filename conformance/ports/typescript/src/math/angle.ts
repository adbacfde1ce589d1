/** Angles are uint32, with 2^32 to the full turn. Tables stand in for the inexact `Math.sin`. */

import { itemAt, times } from "../lists.js";
import { divFloor, divNearest, shiftRound } from "./integer.js";
import { mulDivNearest, mulDivTrunc, mulShiftRound } from "./products.js";

const QUARTER_TURN = 2 ** 30;
const HALF_TURN = 2 ** 31;

/** The angle of one radian. */
export const RADIAN = 683_565_276;

/** Both `| 0` and `>>> 0` wrap any integer exactly to 32 bits. [math.angle] */
export function turned(angle: number, turn: number): number {
  return (angle + (turn | 0)) >>> 0;
}

/** The shorter way round. [math.angle] */
export function turnBetween(from: number, to: number): number {
  return (to - from) | 0;
}

/** The sine of index/1024 of a quarter turn, with 30 fractional bits. [math.sine-table] */
function sineSeries(index: number): number {
  const unit = 2 ** 30;
  const x = mulShiftRound(index, 1_727_108_826_179, 20);
  const square = mulShiftRound(x, x, 30);
  let sum = unit;
  for (let k = 16; k >= 2; k -= 2) {
    sum = unit - divNearest(mulShiftRound(square, sum, 30), k * (k + 1));
  }
  return Math.min(mulShiftRound(x, sum, 30), unit);
}

/** The angle whose tangent is index/256. [math.atan-table] */
function atanSeries(index: number): number {
  const h = index * index + 65536;
  let term = mulDivNearest(174_992_710_548, index * 256, h);
  let sum = 0;
  for (let k = 2; term !== 0; k += 2) {
    sum += term;
    term = mulDivTrunc(term, k * index * index, (k + 1) * h);
  }
  return shiftRound(sum, 8);
}

export const SINE_TABLE: readonly number[] = times(1025, sineSeries);
export const ATAN_TABLE: readonly number[] = times(257, atanSeries);

/** The table's value at a position that has `bits` fractional bits. [math.sin] */
function interpolate(table: readonly number[], position: number, bits: number): number {
  const index = divFloor(position, 1 << bits);
  const fraction = position - index * (1 << bits);
  const entry = itemAt(table, index);
  if (fraction === 0) return entry;
  return entry + shiftRound((itemAt(table, index + 1) - entry) * fraction, bits);
}

/** As a Q20 number. [math.sin] */
export function sin(angle: number): number {
  const folded = angle % HALF_TURN;
  const value = shiftRound(interpolate(SINE_TABLE, Math.min(folded, HALF_TURN - folded), 20), 10);
  return angle < HALF_TURN ? value : -value;
}

/** As a Q20 number. [math.cos] */
export function cos(angle: number): number {
  return sin(turned(angle, QUARTER_TURN));
}

/** [math.atan2] */
export function atan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  const across = Math.abs(x);
  const down = Math.abs(y);
  const slope = mulDivTrunc(Math.min(across, down), 2 ** 30, Math.max(across, down));
  let turn = interpolate(ATAN_TABLE, slope, 22);
  if (down > across) turn = QUARTER_TURN - turn;
  if (x < 0) turn = HALF_TURN - turn;
  return turned(0, y < 0 ? -turn : turn);
}
