import { divFloor } from "../math/integer.js";
import { rekey } from "./primitives.js";

const EPOCH_COUNTERS = 65536;

/** The keys of one direction, from the earliest epoch that is still needed. [sealing.rekey] */
export class EpochKeys {
  #epoch: number;
  #key: Uint8Array;
  /** It is kept so that a forged datagram cannot make the receiver derive it again. */
  #nextKey: Uint8Array;

  /** `key` is that of the counter's epoch. */
  constructor(key: Uint8Array, counter: number) {
    this.#epoch = epochOf(counter);
    this.#key = Uint8Array.from(key);
    this.#nextKey = rekey(key);
  }

  /** For a counter of the earliest epoch, or of the one after it. */
  keyFor(counter: number): Uint8Array {
    return epochOf(counter) === this.#epoch ? this.#key : this.#nextKey;
  }

  /** Erases the keys of the epochs before the counter's. */
  eraseBefore(counter: number): void {
    for (; this.#epoch < epochOf(counter); this.#epoch++) {
      this.#key.fill(0);
      this.#key = this.#nextKey;
      this.#nextKey = rekey(this.#key);
    }
  }
}

function epochOf(counter: number): number {
  return divFloor(counter, EPOCH_COUNTERS);
}
