/** A vault as bytes. [rooms.vault] */

import { ensure } from "../../errors.js";
import { sameNumbers, times } from "../../lists.js";
import { xxhash32 } from "../../math/hash.js";
import {
  ByteReader,
  ByteWriter,
  counted,
  decode,
  int32,
  sized,
  struct,
  uint16,
  uint32,
  uint64,
  uint8,
  utf8,
} from "../../world/bytes.js";
import { readHeader, writeHeader } from "../../world/encoding.js";
import type { Declarations } from "../declarations.js";
import type { Stack } from "./stacks.js";
import { compareVaultKeys, type VaultEntry, type VaultKey } from "./vault.js";

const MAGIC = "ANIV";
const FORMAT = 1;
const CHECKSUM_BYTES = 4;
const MAX_NAME_BYTES = 64;

const itemNames = counted(sized(uint8), Infinity, uint16);
const key = struct<VaultKey>({ identity: uint64, name: sized(uint8) });
const stack = struct<Stack>({ item: uint16, count: int32 });

/** The entries must be in order. */
export function writeVault(room: Declarations, entries: readonly VaultEntry[]): Uint8Array {
  const output = new ByteWriter();
  writeHeader(output, MAGIC, FORMAT);
  itemNames.write(
    output,
    room.items.map(({ name }) => utf8(name)),
  );
  uint32.write(output, entries.length);
  for (const entry of entries) {
    key.write(output, entry);
    counted(stack, Infinity, uint32).write(output, entry.stacks);
  }
  uint32.write(output, xxhash32(output.finish()));
  return output.finish();
}

/** Items are matched by name, so the game may declare them in another order than the file. */
export function readVault(room: Declarations, bytes: Uint8Array): VaultEntry[] {
  const input = new ByteReader(checkedContent(bytes));
  const declared = room.items.map(({ name }) => utf8(name));
  const items = itemNames
    .read(input)
    .map((listed) => declared.findIndex((name) => sameNumbers(name, listed)) + 1);
  const entries: VaultEntry[] = [];
  for (let left = uint32.read(input); left > 0; left--) {
    const next = key.read(input);
    const previous = entries.at(-1);
    ensure(next.name.length <= MAX_NAME_BYTES, "malformed");
    ensure(previous === undefined || compareVaultKeys(previous, next) < 0, "malformed");
    const stacks = times(uint32.read(input), () => renumbered(stack.read(input), items));
    entries.push({ ...next, stacks });
  }
  ensure(input.remaining === 0, "malformed");
  return entries;
}

/** The bytes between the format and the checksum. */
function checkedContent(bytes: Uint8Array): Uint8Array {
  const input = new ByteReader(bytes);
  readHeader(input, MAGIC, FORMAT);
  ensure(input.remaining >= CHECKSUM_BYTES, "bad_checksum");
  const checksum = decode(uint32, bytes.subarray(-CHECKSUM_BYTES));
  ensure(checksum === xxhash32(bytes.subarray(0, -CHECKSUM_BYTES)), "bad_checksum");
  return input.bytes(input.remaining - CHECKSUM_BYTES);
}

/** `items` has the game's number for each item of the file, or 0 if the game lacks the item. */
function renumbered(stored: Stack, items: readonly number[]): Stack {
  if (stored.item === 0 && stored.count === 0) return stored;
  const item = items[stored.item - 1];
  ensure(item !== undefined && stored.count >= 1, "malformed");
  ensure(item !== 0, "undeclared");
  return { item, count: stored.count };
}
