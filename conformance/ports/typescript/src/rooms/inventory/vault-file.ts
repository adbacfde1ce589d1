/** A vault as bytes. [rooms.vault] [identities.vault] */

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
import { ownerList, readOwners, type Owner } from "./owner-list.js";
import type { Stack } from "./stacks.js";
import { compareVaultKeys, type VaultEntry, type VaultKey } from "./vault.js";

export interface VaultFile {
  readonly entries: readonly VaultEntry[];
  readonly owners: readonly Owner[];
}

const MAGIC = "ANIV";
const FORMAT = 1;
const FORMAT_WITH_OWNERS = 2;
const CHECKSUM_BYTES = 4;
const MAX_NAME_BYTES = 64;

const itemNames = counted(sized(uint8), Infinity, uint16);
const key = struct<VaultKey>({ identity: uint64, name: sized(uint8) });
const stack = struct<Stack>({ item: uint16, count: int32 });

/** The entries and the owners must be in order. */
export function writeVault(
  room: Declarations,
  entries: readonly VaultEntry[],
  owners: readonly Owner[] = [],
): Uint8Array {
  const output = new ByteWriter();
  writeHeader(output, MAGIC, owners.length === 0 ? FORMAT : FORMAT_WITH_OWNERS);
  itemNames.write(
    output,
    room.items.map(({ name }) => utf8(name)),
  );
  uint32.write(output, entries.length);
  for (const entry of entries) {
    key.write(output, entry);
    counted(stack, Infinity, uint32).write(output, entry.stacks);
  }
  if (owners.length > 0) ownerList.write(output, owners);
  uint32.write(output, xxhash32(output.finish()));
  return output.finish();
}

/** Items are matched by name, so the game may declare them in another order than the file. */
export function readVaultFile(room: Declarations, file: Uint8Array): VaultFile {
  let owners: readonly Owner[] = [];
  const stored = readEntries(room, file, (found) => (owners = found));
  return { entries: stored, owners };
}

/** The reader of the rooms layer, for which a file with owners is an `unknown_version`. */
export function readVault(room: Declarations, file: Uint8Array): readonly VaultEntry[] {
  readHeader(new ByteReader(file), MAGIC, FORMAT);
  return readVaultFile(room, file).entries;
}

/** It checks the whole file, and passes on the owners if it has any. */
function readEntries(
  room: Declarations,
  bytes: Uint8Array,
  takeOwners: (owners: readonly Owner[]) => void,
): VaultEntry[] {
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
  if (hasOwners(bytes)) takeOwners(readOwners(input));
  ensure(input.remaining === 0, "malformed");
  return entries;
}

function hasOwners(file: Uint8Array): boolean {
  return file[MAGIC.length] === FORMAT_WITH_OWNERS;
}

/** The bytes between the format and the checksum. */
function checkedContent(bytes: Uint8Array): Uint8Array {
  const input = new ByteReader(bytes);
  readHeader(input, MAGIC, hasOwners(bytes) ? FORMAT_WITH_OWNERS : FORMAT);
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
