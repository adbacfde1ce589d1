/** Little-endian bytes, and building blocks for layouts that are made of them. [world.values] */

import { ensure, fail } from "../errors.js";
import { sameNumbers, times } from "../lists.js";

export class ByteWriter {
  #view = new DataView(new ArrayBuffer(64));
  #length = 0;

  /** The low `size` bytes of an integer, signed or not. */
  integer(value: number, size: 1 | 2 | 4): void {
    const offset = this.#extend(size);
    if (size === 4) this.#view.setUint32(offset, value, true);
    else if (size === 2) this.#view.setUint16(offset, value, true);
    else this.#view.setUint8(offset, value);
  }

  bytes(bytes: Uint8Array): void {
    const offset = this.#extend(bytes.length);
    new Uint8Array(this.#view.buffer).set(bytes, offset);
  }

  finish(): Uint8Array {
    return new Uint8Array(this.#view.buffer, 0, this.#length);
  }

  #extend(size: number): number {
    const offset = this.#length;
    if (offset + size > this.#view.byteLength) {
      const larger = new Uint8Array(4 * (offset + size));
      larger.set(this.finish());
      this.#view = new DataView(larger.buffer);
    }
    this.#length += size;
    return offset;
  }
}

/** Running out of bytes is `malformed`. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  #offset = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get remaining(): number {
    return this.#bytes.length - this.#offset;
  }

  unsigned(size: 1 | 2 | 4): number {
    return this.bytes(size).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  bytes(count: number): Uint8Array {
    ensure(count <= this.remaining, "malformed");
    this.#offset += count;
    return this.#bytes.subarray(this.#offset - count, this.#offset);
  }

  /** Reads bytes that are prescribed. */
  expect(bytes: Uint8Array): void {
    ensure(sameNumbers(this.bytes(bytes.length), bytes), "malformed");
  }
}

/** How values of one type are written as bytes, and read back. */
export interface Codec<T> {
  write(output: ByteWriter, value: T): void;
  read(input: ByteReader): T;
}

export function encode<T>(codec: Codec<T>, value: T): Uint8Array {
  const output = new ByteWriter();
  codec.write(output, value);
  return output.finish();
}

/** Bytes that are left over are `malformed`. */
export function decode<T>(codec: Codec<T>, bytes: Uint8Array): T {
  const input = new ByteReader(bytes);
  const value = codec.read(input);
  ensure(input.remaining === 0, "malformed");
  return value;
}

export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

function integer(size: 1 | 2 | 4, fromUnsigned = (value: number) => value): Codec<number> {
  return {
    write(output, value) {
      output.integer(value, size);
    },
    read: (input) => fromUnsigned(input.unsigned(size)),
  };
}

export const uint8 = integer(1);
export const uint16 = integer(2);
export const uint32 = integer(4);
export const int16 = integer(2, (value) => (value << 16) >> 16);
export const int32 = integer(4, (value) => value | 0);

/** A codec that goes by way of another. */
export function via<Plain, T>(
  codec: Codec<Plain>,
  from: (plain: Plain) => T,
  to: (value: T) => Plain,
): Codec<T> {
  return {
    write(output, value) {
      codec.write(output, to(value));
    },
    read: (input) => from(codec.read(input)),
  };
}

/** A uint8 that is an index into the choices. */
export function oneOf<T>(choices: readonly T[]): Codec<T> {
  return via(
    uint8,
    (index) => choices[index] ?? fail("malformed"),
    (choice) => choices.indexOf(choice),
  );
}

export const bool = oneOf([false, true]);

/** The fields in the order in which they are given. */
export function struct<T extends object>(fields: { [Key in keyof T]-?: Codec<T[Key]> }): Codec<T> {
  const keys = Object.keys(fields) as (keyof T)[];
  return {
    write(output, value) {
      for (const key of keys) fields[key].write(output, value[key]);
    },
    read: (input) => Object.fromEntries(keys.map((key) => [key, fields[key].read(input)])) as T,
  };
}

export const int64: Codec<bigint> = via(
  struct({ low: uint32, high: int32 }),
  ({ low, high }) => (BigInt(high) << 32n) + BigInt(low),
  (value) => ({ low: Number(BigInt.asUintN(32, value)), high: Number(value >> 32n) }),
);

export const uint64: Codec<bigint> = via(
  int64,
  (value) => BigInt.asUintN(64, value),
  (value) => BigInt.asIntN(64, value),
);

/** Items one after another, up to the last byte. */
export function repeated<T>(item: Codec<T>): Codec<readonly T[]> {
  return {
    write(output, values) {
      for (const value of values) item.write(output, value);
    },
    read(input) {
      const values: T[] = [];
      while (input.remaining > 0) values.push(item.read(input));
      return values;
    },
  };
}

/** A count, and that many items. More than `most` is `malformed`. */
export function counted<T>(item: Codec<T>, most: number, length = uint8): Codec<readonly T[]> {
  return {
    write(output, values) {
      length.write(output, values.length);
      for (const value of values) item.write(output, value);
    },
    read(input) {
      const count = length.read(input);
      ensure(count <= most, "malformed");
      return times(count, () => item.read(input));
    },
  };
}

/** A bool, and then the value if there is one. [shapes.values] */
export function optional<T>(codec: Codec<T>): Codec<T | null> {
  return {
    write(output, value) {
      bool.write(output, value !== null);
      if (value !== null) codec.write(output, value);
    },
    read: (input) => (bool.read(input) ? codec.read(input) : null),
  };
}

/** All the bytes that are left. */
export const rest: Codec<Uint8Array> = {
  write(output, bytes) {
    output.bytes(bytes);
  },
  read: (input) => Uint8Array.from(input.bytes(input.remaining)),
};

/** Exactly that many bytes. */
export function fixed(count: number): Codec<Uint8Array> {
  return { ...rest, read: (input) => Uint8Array.from(input.bytes(count)) };
}

/** A length, and that many bytes. */
export function sized(length: Codec<number>): Codec<Uint8Array> {
  return {
    write(output, bytes) {
      length.write(output, bytes.length);
      output.bytes(bytes);
    },
    read: (input) => input.bytes(length.read(input)),
  };
}

/** A value after some letters that never change. */
export function prefixed<T>(letters: string, codec: Codec<T>): Codec<T> {
  const prefix = utf8(letters);
  return {
    write(output, value) {
      output.bytes(prefix);
      codec.write(output, value);
    },
    read(input) {
      input.expect(prefix);
      return codec.read(input);
    },
  };
}

/** Four ASCII letters. */
export const tag: Codec<string> = {
  write(output, letters) {
    for (let index = 0; index < 4; index++) uint8.write(output, letters.charCodeAt(index));
  },
  read: (input) => String.fromCharCode(...input.bytes(4)),
};

/** For each kind of a union, the codec of its other fields. */
export type Variants<T extends { kind: string }> = {
  readonly [Kind in T["kind"]]: Codec<Omit<Extract<T, { kind: Kind }>, "kind">>;
};

/** The codec for a member of a union. The kind itself is not among the bytes. */
export function variant<T extends { kind: string }>(
  variants: Variants<T>,
  kind: T["kind"],
): Codec<T> {
  return via(
    variants[kind] as Codec<object>,
    (fields) => ({ kind, ...fields }) as T,
    (value) => value,
  );
}

/** A uint8 kind, and then its fields. The kinds are numbered in order, from `first`. */
export function union<T extends { kind: string }>(variants: Variants<T>, first: number): Codec<T> {
  const kinds = Object.keys(variants) as T["kind"][];
  return {
    write(output, value) {
      uint8.write(output, first + kinds.indexOf(value.kind));
      variant(variants, value.kind).write(output, value);
    },
    read(input) {
      const kind = kinds[uint8.read(input) - first] ?? fail("unknown_tag");
      return variant(variants, kind).read(input);
    },
  };
}
