import { times } from "../../lists.js";
import { isAfter } from "../../rollback/ticks.js";
import type { Packet } from "../../wire/packet.js";
import { describeProgress } from "../../wire/pieces.js";
import { encode, repeated, rest } from "../../world/bytes.js";

type Piece = Packet<"snapshot">;

/** Pieces belong together if they have the same tick and age. */
export type SnapshotId = Pick<Piece, "tick" | "age">;

interface Assembly extends SnapshotId {
  readonly count: number;
  readonly pieces: Map<number, Uint8Array>;
}

const MAX_ASSEMBLIES = 4;

/** It gathers the pieces of snapshots, in any order. [net.assembly] */
export class Assembler {
  /** When a piece last came that it lacked. */
  lastNewPiece: number | null = null;
  readonly #assemblies = new Set<Assembly>();
  /** The piece that the next `progress` is about, and whether it completed its snapshot. */
  #toReport: { readonly piece: Piece; readonly isComplete: boolean } | null = null;

  constructor(private readonly isUsable: (id: SnapshotId) => boolean) {}

  /** It gives the content of a usable snapshot, once that is complete. */
  add(piece: Piece, now: number): Uint8Array | null {
    const content = this.isUsable(piece) ? this.#collect(piece, now) : null;
    if (piece.age === 0 || piece.count > 1)
      this.#toReport = { piece, isComplete: content !== null };
    return content;
  }

  /** Call it after each snapshot that `add` has given. */
  discardUnusable(): void {
    for (const assembly of this.#assemblies) {
      if (!this.isUsable(assembly)) this.#assemblies.delete(assembly);
    }
  }

  /** For the last piece since the last call that the server may wait to hear of. */
  takeProgress(): Packet<"progress"> | null {
    if (this.#toReport === null) return null;
    const { piece, isComplete } = this.#toReport;
    this.#toReport = null;
    const needsNoMore = isComplete || !this.isUsable(piece);
    const pieces = this.#find(piece)?.pieces;
    const has = (index: number): boolean =>
      needsNoMore ? index < piece.count : (pieces?.has(index) ?? false);
    return { kind: "progress", tick: piece.tick, age: piece.age, ...describeProgress(has) };
  }

  #collect(piece: Piece, now: number): Uint8Array | null {
    const assembly = this.#find(piece) ?? this.#begin(piece);
    const { count, pieces } = assembly;
    if (piece.count !== count) return null;
    if (!pieces.has(piece.index)) {
      pieces.set(piece.index, piece.bytes);
      this.lastNewPiece = now;
    }
    if (pieces.size < count) return null;
    this.#assemblies.delete(assembly);
    const inOrder = times(count, (index) => pieces.get(index) ?? new Uint8Array());
    return encode(repeated(rest), inOrder);
  }

  #find({ tick, age }: SnapshotId): Assembly | undefined {
    return [...this.#assemblies].find((assembly) => assembly.tick === tick && assembly.age === age);
  }

  /** If it needs room, it drops the earliest tick, and on a tie the one that it began first. */
  #begin({ tick, age, count }: Piece): Assembly {
    const open = [...this.#assemblies];
    const assembly = { tick, age, count, pieces: new Map<number, Uint8Array>() };
    // It is complete at once, so it needs no room.
    if (count === 1) return assembly;
    if (open.length === MAX_ASSEMBLIES) {
      this.#assemblies.delete(open.reduce((a, b) => (isAfter(a.tick, b.tick) ? b : a)));
    }
    this.#assemblies.add(assembly);
    return assembly;
  }
}
