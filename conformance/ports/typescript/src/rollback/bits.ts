/** Streams of bits, which fill each byte from its lowest. [rollback.frame-bits] */

import { ensure, fail } from "../errors.js";
import { sameNumbers } from "../lists.js";

/** How many bits a uint32 needs. */
export function width(value: number): number {
  return 32 - Math.clz32(value);
}

/** A payload has one encoding, so what was read must be written as the very same bytes. */
export function ensureCanonical(given: Uint8Array, rewritten: Uint8Array): void {
  ensure(sameNumbers(given, rewritten), "malformed");
}

export class BitWriter {
  readonly #bytes: number[] = [];
  #bitCount = 0;

  get byteCount(): number {
    return this.#bytes.length;
  }

  /** It gives the flag back, since what follows usually depends on it. */
  flag(isSet: boolean): boolean {
    const place = this.#bitCount++ % 8;
    const byte = place === 0 ? 0 : (this.#bytes.pop() ?? 0);
    this.#bytes.push(isSet ? byte | (1 << place) : byte);
    return isSet;
  }

  /** The low bits of a uint32, from the lowest. */
  number(value: number, bits: number): void {
    for (let bit = 0; bit < bits; bit++) this.flag(((value >>> bit) & 1) === 1);
  }

  /** A 1 before each item, and a 0 at the end. */
  list<T>(items: Iterable<T>, writeItem: (item: T) => void): void {
    for (const item of items) {
      this.flag(true);
      writeItem(item);
    }
    this.flag(false);
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.#bytes);
  }
}

/** Running out of bits is `malformed`. */
export class BitReader {
  #position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  flag(): boolean {
    const byte = this.bytes[this.#position >>> 3] ?? fail("malformed");
    return ((byte >>> (this.#position++ % 8)) & 1) === 1;
  }

  number(bits: number): number {
    let value = 0;
    for (let bit = 0; bit < bits; bit++) {
      if (this.flag()) value |= 1 << bit;
    }
    return value >>> 0;
  }

  list<T>(readItem: () => T): T[] {
    const items: T[] = [];
    while (this.flag()) items.push(readItem());
    return items;
  }
}
