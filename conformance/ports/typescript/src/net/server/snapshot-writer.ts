import { Bucket, WRITING_RATE } from "../../tuning/bucket.js";
import type { Packet } from "../../wire/packet.js";
import { cutIntoPieces } from "../../wire/pieces.js";
import { writeSnapshot } from "../../wire/snapshot.js";
import type { State } from "../../world/state.js";

type Pieces = readonly Packet<"snapshot">[];

/** It writes the whole snapshots of all peers, and bounds that work in a tick. [tuning.server] */
export class SnapshotWriter {
  readonly #bucket: Bucket;
  /** Those written on this tick, by their state. Another peer has them for free. */
  readonly #written = new Map<State, Pieces>();

  constructor(now: number) {
    this.#bucket = new Bucket(WRITING_RATE, now);
  }

  beginTick(): void {
    this.#written.clear();
  }

  /** Null if the snapshot has to wait for a later tick. */
  write(state: State, now: number): Pieces | null {
    const written = this.#written.get(state);
    if (written !== undefined) return written;
    if (!this.#bucket.isOpen(now)) return null;
    const content = writeSnapshot(null, { state, effects: [] });
    const pieces = cutIntoPieces(state.tick, 0, content);
    this.#bucket.take(content.length);
    this.#written.set(state, pieces);
    return pieces;
  }
}
