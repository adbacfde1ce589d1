/** A snapshot's content in pieces, and a receiver's account of those that it has. */

import { times } from "../lists.js";
import { divCeil } from "../math/integer.js";
import { BitReader, BitWriter } from "../rollback/bits.js";
import { PIECE_BYTES, PROGRESS_BITS, type Packet } from "./packet.js";

/** Every piece before `have` has come, and piece `have` + 1 + i if bit i is set. [net.whole] */
export type Progress = Pick<Packet<"progress">, "have" | "bytes">;

/** [wire.snapshot] */
export function cutIntoPieces(
  tick: number,
  age: number,
  content: Uint8Array,
): Packet<"snapshot">[] {
  const count = divCeil(content.length, PIECE_BYTES);
  return times(count, (index) => {
    const bytes = content.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES);
    return { kind: "snapshot", tick, age, index, count, bytes };
  });
}

/** [net.whole] */
export function describeProgress(hasPiece: (index: number) => boolean): Progress {
  let have = 0;
  while (hasPiece(have)) have++;
  const later = times(PROGRESS_BITS, (bit) => hasPiece(have + 1 + bit));
  const bits = new BitWriter();
  for (const isThere of later.slice(0, later.lastIndexOf(true) + 1)) bits.flag(isThere);
  return { have, bytes: bits.finish() };
}

/** The indexes of the pieces after `have` that have come. [net.whole] */
export function laterPieces({ have, bytes }: Progress): number[] {
  const bits = new BitReader(bytes);
  return times(8 * bytes.length, (bit) => have + 1 + bit).filter(() => bits.flag());
}
