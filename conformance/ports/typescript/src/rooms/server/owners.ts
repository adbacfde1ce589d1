import { sameNumbers } from "../../lists.js";
import type { Owner } from "../inventory/owner-list.js";
import type { Vault } from "../inventory/vault.js";
import { compareIdentities } from "../protocol/identity.js";
import type { MemberRecord } from "./member.js";

export const DEFAULT_OWNER_LIMIT = 100_000;

/** Two connections that have no key have the same key. [identities.join] */
export function sameKey(a: Uint8Array | null, b: Uint8Array | null): boolean {
  return a === null || b === null ? a === b : sameNumbers(a, b);
}

/** The key that owns each identity. [identities.owners] */
export class Owners {
  readonly #keys = new Map<bigint, Uint8Array>();
  #limit = DEFAULT_OWNER_LIMIT;

  /** In order of identity. */
  get list(): Owner[] {
    return [...this.#keys].map(([identity, key]) => ({ identity, key })).sort(compareIdentities);
  }

  get isEmpty(): boolean {
    return this.#keys.size === 0;
  }

  replace(owners: readonly Owner[], limit = DEFAULT_OWNER_LIMIT): void {
    this.#keys.clear();
    for (const { identity, key } of owners) this.#keys.set(identity, key);
    this.#limit = limit;
  }

  keyOf(identity: bigint): Uint8Array | null {
    return this.#keys.get(identity) ?? null;
  }

  /** For a peer that becomes the member, or returns as it. */
  noteConnection(member: MemberRecord, key: Uint8Array | null): void {
    member.key = key;
    if (key !== null && !member.entry.bot) this.#keys.set(member.identity, key);
  }

  /** For a member that is gone, after its stacks have moved to the vault. */
  noteGone({ identity, identityWas }: MemberRecord, vault: Vault): void {
    const isSurplus = identityWas === "unowned" && this.#keys.size > this.#limit;
    if ((identityWas === "chosen" || isSurplus) && !vault.hasEntryFor(identity)) {
      this.#keys.delete(identity);
    }
  }
}
