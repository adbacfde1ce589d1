/** The owners in a vault file of format 2. [identities.vault] */

import { ensure } from "../../errors.js";
import { isStrictlySorted } from "../../lists.js";
import { counted, fixed, struct, uint32, uint64, type ByteReader } from "../../world/bytes.js";
import { compareIdentities } from "../protocol/identity.js";

const KEY_BYTES = 32;

/** The key that owns an identity. [identities.owners] */
export interface Owner {
  readonly identity: bigint;
  readonly key: Uint8Array;
}

const owner = struct<Owner>({ identity: uint64, key: fixed(KEY_BYTES) });
export const ownerList = counted(owner, Infinity, uint32);

export function readOwners(input: ByteReader): readonly Owner[] {
  const owners = ownerList.read(input);
  ensure(owners.length > 0 && isStrictlySorted(owners, compareIdentities), "malformed");
  return owners;
}
