import type { Authority } from "../../games/authority.js";
import { compareNumbers, findSorted, putSorted, removeSorted, type Probe } from "../../lists.js";
import type { Declarations } from "../declarations.js";
import { compareIdentities } from "../protocol/identity.js";
import { readStacks, writeStacks } from "./slots.js";
import { addItems, EMPTY_STACK, isEmpty, stackLimit, stackOf, type Stack } from "./stacks.js";

export interface VaultKey {
  readonly identity: bigint;
  /** At most 64 bytes. A member's own entry has an empty name. */
  readonly name: Uint8Array;
}

export interface VaultEntry extends VaultKey {
  readonly stacks: readonly Stack[];
}

/** [rooms.vault] */
export function compareVaultKeys(a: VaultKey, b: VaultKey): number {
  return compareIdentities(a, b) || compareNumbers(a.name, b.name);
}

/** The stacks of the players who are not in the match. [rooms.vault] */
export class Vault {
  /** In the order of `compareVaultKeys`. */
  readonly entries: VaultEntry[];

  constructor(
    private readonly room: Declarations,
    entries: readonly VaultEntry[] = [],
  ) {
    this.entries = entries.toSorted(compareVaultKeys);
  }

  /** [identities.vault] */
  replace(entries: readonly VaultEntry[]): void {
    const sorted = entries.toSorted(compareVaultKeys);
    this.entries.length = 0;
    for (const entry of sorted) this.entries.push(entry);
  }

  /** Under any name. [identities.owners] */
  hasEntryFor(identity: bigint): boolean {
    const probe: Probe<VaultEntry> = (entry) => compareIdentities(entry, { identity });
    return findSorted(this.entries, probe) !== undefined;
  }

  /** Moves a body's stacks to an entry. */
  store(authority: Authority, body: number, key: VaultKey): void {
    const slots = readStacks(this.room, authority.match.state, body);
    const stacks = slots.slice(0, slots.findLastIndex((stack) => !isEmpty(stack)) + 1);
    if (stacks.length === 0) return;
    this.#put(key, [...stacks, ...this.#find(key).filter((stack) => !isEmpty(stack))]);
    writeStacks(this.room, authority, body, []);
  }

  /** Moves an entry's stacks to a body, as far as they fit. */
  restore(authority: Authority, body: number, key: VaultKey): void {
    const slots = readStacks(this.room, authority.match.state, body);
    const displaced = this.#find(key).map((stack, index) => {
      if (slots[index]?.count !== 0 || stack.count > stackLimit(this.room, stack.item))
        return stack;
      slots[index] = stack;
      return EMPTY_STACK;
    });
    const left = displaced.map((stack) => stackOf(stack.item, addItems(this.room, slots, stack)));
    this.#put(key, left);
    writeStacks(this.room, authority, body, slots);
  }

  #find(key: VaultKey): readonly Stack[] {
    return findSorted(this.entries, probeFor(key))?.stacks ?? [];
  }

  #put(key: VaultKey, stacks: readonly Stack[]): void {
    if (stacks.every(isEmpty)) removeSorted(this.entries, probeFor(key));
    else putSorted(this.entries, probeFor(key), { ...key, stacks });
  }
}

function probeFor(key: VaultKey): Probe<VaultEntry> {
  return (entry) => compareVaultKeys(entry, key);
}
