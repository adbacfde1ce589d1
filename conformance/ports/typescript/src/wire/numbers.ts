/** The numbers in a snapshot, which cost less the smaller they are. [wire.numbers] */

import { ensure } from "../errors.js";
import { width, type BitReader, type BitWriter } from "../rollback/bits.js";

const WIDTH_BITS = 5;
const MAX_SKIP_BITS = 20;

export function writeChange(bits: BitWriter, reference: number, word: number): void {
  const difference = (word - reference) | 0;
  const zigzag = difference >= 0 ? 2 * difference : -2 * difference - 1;
  if (!bits.flag(zigzag !== 0)) return;
  // The highest 1 goes without saying.
  bits.number(width(zigzag) - 1, WIDTH_BITS);
  bits.number(zigzag, width(zigzag) - 1);
}

/** It gives the word, as a uint32. */
export function readChange(bits: BitReader, reference: number): number {
  if (!bits.flag()) return reference;
  const zigzag = readBelowHighest(bits, bits.number(WIDTH_BITS));
  const difference = zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  return (reference + difference) >>> 0;
}

export function writeSkip(bits: BitWriter, count: number): void {
  const size = width(count + 1) - 1;
  for (let bit = 0; bit < size; bit++) bits.flag(true);
  bits.flag(false);
  bits.number(count + 1, size);
}

export function readSkip(bits: BitReader): number {
  let size = 0;
  while (bits.flag()) ensure(++size <= MAX_SKIP_BITS, "malformed");
  return readBelowHighest(bits, size) - 1;
}

function readBelowHighest(bits: BitReader, size: number): number {
  return ((1 << size) | bits.number(size)) >>> 0;
}
