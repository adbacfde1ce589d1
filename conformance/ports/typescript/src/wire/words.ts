/** A record as 32-bit words, written against the words of another. [wire.records] */

import { ensure, fail } from "../errors.js";
import { compareNumbers, itemAt, sameNumbers, times } from "../lists.js";
import { vector, type Vector } from "../math/vector.js";
import { width, type BitReader, type BitWriter } from "../rollback/bits.js";
import { readChange, writeChange } from "./numbers.js";

/** Each is a uint32. */
export interface Words {
  readonly key: readonly number[];
  readonly often: readonly number[];
  readonly seldom: readonly number[];
  /** What the record is sorted by, if that is more than its key. [shapes.snapshot] */
  readonly order?: readonly number[];
}

export interface RecordKind<T> {
  /** What the first record of a list is added against. */
  readonly blank: Words;
  toWords(record: T): Words;
  fromWords(key: Fields, often: Fields, seldom: Fields): T;
}

/** It gives the reference for an often word, from the new words before it. */
export type WordPredictor = (earlier: readonly number[]) => number;

/** Reads a group of words in order. A word that its field cannot hold is `malformed`. */
export class Fields {
  #next = 0;

  constructor(private readonly words: readonly number[]) {}

  unsigned(bits = 32): number {
    const word = itemAt(this.words, this.#next++);
    ensure(width(word) <= bits, "malformed");
    return word;
  }

  signed(bits = 32): number {
    const value = this.unsigned() | 0;
    ensure(width(value < 0 ? ~value : value) < bits, "malformed");
    return value;
  }

  /** Two words, the low one first. [joints.state] */
  int64(): bigint {
    return BigInt(this.unsigned()) + (BigInt(this.signed()) << 32n);
  }

  bool(): boolean {
    return this.unsigned(1) === 1;
  }

  vector(): Vector {
    return vector(this.signed(), this.signed());
  }

  oneOf<T>(choices: readonly T[]): T {
    return choices[this.unsigned()] ?? fail("malformed");
  }
}

/** A signed field's word is its two's complement, and a bool's is 0 or 1. */
export function wordsOf(
  groups: Partial<Record<"key" | "often" | "seldom", readonly (number | boolean)[]>>,
): Words {
  const toWord = (field: number | boolean): number => Number(field) >>> 0;
  const { key = [], often = [], seldom = [] } = groups;
  return { key: key.map(toWord), often: often.map(toWord), seldom: seldom.map(toWord) };
}

export function zeros(key: number, often: number, seldom: number): Words {
  const group = (count: number): number[] => times(count, () => 0);
  return { key: group(key), often: group(often), seldom: group(seldom) };
}

export function xy({ x, y }: Vector): number[] {
  return [x, y];
}

export function recordFrom<T>(kind: RecordKind<T>, { key, often, seldom }: Words): T {
  return kind.fromWords(new Fields(key), new Fields(often), new Fields(seldom));
}

export function compareKeys(a: Words, b: Words): number {
  return compareNumbers(a.order ?? a.key, b.order ?? b.key);
}

export function sameFields(a: Words, b: Words): boolean {
  return sameNumbers(a.often, b.often) && sameNumbers(a.seldom, b.seldom);
}

/** Each word is expected to be as it was. */
export function unchanged({ often }: Words): WordPredictor {
  return (earlier) => itemAt(often, earlier.length);
}

/** A record that has its reference's key. */
export function writeChanged(
  bits: BitWriter,
  reference: Words,
  words: Words,
  predictWord = unchanged(reference),
): void {
  words.often.forEach((word, index) => {
    writeChange(bits, predictWord(words.often.slice(0, index)), word);
  });
  if (words.seldom.length > 0 && bits.flag(!sameNumbers(words.seldom, reference.seldom))) {
    writeGroup(bits, reference.seldom, words.seldom);
  }
}

export function readChanged(
  bits: BitReader,
  reference: Words,
  predictWord = unchanged(reference),
): Words {
  const often: number[] = [];
  while (often.length < reference.often.length) often.push(readChange(bits, predictWord(often)));
  const differs = reference.seldom.length > 0 && bits.flag();
  const seldom = differs ? readGroup(bits, reference.seldom) : reference.seldom;
  return { key: reference.key, often, seldom };
}

export function writeAdded(bits: BitWriter, reference: Words, words: Words): void {
  writeGroup(bits, reference.key, words.key);
  writeChanged(bits, reference, words);
}

export function readAdded(bits: BitReader, reference: Words): Words {
  const key = readGroup(bits, reference.key);
  return { ...readChanged(bits, reference), key };
}

function writeGroup(bits: BitWriter, reference: readonly number[], words: readonly number[]): void {
  for (const [index, word] of words.entries()) writeChange(bits, itemAt(reference, index), word);
}

function readGroup(bits: BitReader, reference: readonly number[]): number[] {
  return reference.map((word) => readChange(bits, word));
}
