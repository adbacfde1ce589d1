import { ensure } from "../../errors.js";
import { itemAt } from "../../lists.js";
import { inRange } from "../../math/integer.js";
import { addTicks, ticksBetween } from "../../rollback/ticks.js";
import { decode, uint16 } from "../../world/bytes.js";
import { MAX_LETTER_BYTES } from "./letters.js";
import type { RoomPacket } from "./packets.js";
import { STREAM_WINDOW } from "./stream-sender.js";

const LENGTH_BYTES = 2;
const MISSING = -1;

/** The receiving end of a stream of letters. [rooms.stream] */
export class StreamReceiver {
  /** A ring buffer. Its size divides 2^32, so it is not disturbed when the offsets wrap. */
  readonly #ring = new Int16Array(STREAM_WINDOW).fill(MISSING);
  /** The offset after the last letter that has been read. */
  #start = 0;
  /** How many bytes from there on have all arrived. */
  #available = 0;
  #owesReceipt = false;

  add({ offset, bytes }: RoomPacket<"stream">): void {
    this.#owesReceipt = true;
    for (const [index, byte] of bytes.entries()) {
      const ahead = ticksBetween(this.#start, addTicks(offset, index));
      if (inRange(ahead, 0, STREAM_WINDOW - 1) && this.#byteAt(ahead) === MISSING) {
        this.#ring[this.#indexOf(ahead)] = byte;
      }
    }
    while (this.#available < STREAM_WINDOW && this.#byteAt(this.#available) !== MISSING) {
      this.#available += 1;
    }
  }

  /** The next letter, if all of it has arrived. A length that no letter has is `malformed`. */
  peek(): Uint8Array | null {
    if (this.#available < LENGTH_BYTES) return null;
    const length = decode(uint16, this.#copy(0, LENGTH_BYTES));
    ensure(inRange(length, 1, MAX_LETTER_BYTES), "malformed");
    return this.#available < LENGTH_BYTES + length ? null : this.#copy(LENGTH_BYTES, length);
  }

  /** Goes past the letter that `peek` gave. */
  consume(letter: Uint8Array): void {
    const size = LENGTH_BYTES + letter.length;
    for (let ahead = 0; ahead < size; ahead++) this.#ring[this.#indexOf(ahead)] = MISSING;
    this.#start = addTicks(this.#start, size);
    this.#available -= size;
  }

  /** Null unless a packet has arrived since the last call. */
  takeReceipt(): RoomPacket<"receipt"> | null {
    if (!this.#owesReceipt) return null;
    this.#owesReceipt = false;
    return { kind: "receipt", have: addTicks(this.#start, this.#available) };
  }

  #copy(ahead: number, length: number): Uint8Array {
    return Uint8Array.from({ length }, (_, index) => this.#byteAt(ahead + index));
  }

  #byteAt(ahead: number): number {
    return itemAt(this.#ring, this.#indexOf(ahead));
  }

  #indexOf(ahead: number): number {
    return (this.#start + ahead) % STREAM_WINDOW;
  }
}
