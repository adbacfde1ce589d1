/** A replay's records. Each checksum seeds the next, so none can move. [rollback.replay] */

import { ensure } from "../errors.js";
import { xxhash32 } from "../math/hash.js";
import { ByteReader, ByteWriter, decode, encode, struct, uint32, uint8 } from "../world/bytes.js";
import { readHeader, writeHeader } from "../world/encoding.js";

export interface ReplayRecord {
  readonly kind: number;
  readonly content: Uint8Array;
}

const MAGIC = "ANRP";
const FORMAT = 1;
const HEADING_BYTES = 5;
const HASH_BYTES = 4;

const heading = struct({ kind: uint8, length: uint32 });

export function writeRecords(records: readonly ReplayRecord[]): Uint8Array {
  const output = new ByteWriter();
  writeHeader(output, MAGIC, FORMAT);
  let hash = 0;
  for (const { kind, content } of records) {
    for (const part of [encode(heading, { kind, length: content.length }), content]) {
      hash = xxhash32(part, hash);
      output.bytes(part);
      uint32.write(output, hash);
    }
  }
  return output.finish();
}

export class RecordReader {
  readonly #input: ByteReader;
  #hash = 0;

  constructor(private readonly file: Uint8Array) {
    this.#input = new ByteReader(file);
    readHeader(this.#input, MAGIC, FORMAT);
  }

  get isAtEnd(): boolean {
    return this.#input.remaining === 0;
  }

  /** Null if the file is cut short. */
  next(): ReplayRecord | null {
    const headingBytes = this.#checkedPart(HEADING_BYTES);
    if (headingBytes === null) return null;
    const { kind, length } = decode(heading, headingBytes);
    const content = this.#checkedPart(length);
    return content === null ? null : { kind, content };
  }

  #checkedPart(length: number): Uint8Array | null {
    if (this.#input.remaining < length + HASH_BYTES) return null;
    const part = this.#input.bytes(length);
    this.#hash = xxhash32(part, this.#hash);
    if (uint32.read(this.#input) === this.#hash) return part;

    // A power cut leaves zeros from some byte on.
    const tail = this.file.subarray(-(this.#input.remaining + 1));
    ensure(!tail.some((byte) => byte !== 0), "bad_checksum");
    return null;
  }
}
