import { MAX_PACKET_BYTES } from "../wire/packet.js";
import { HEADER_BYTES, readDataHeader, writeDataHeader } from "./datagrams.js";
import { EpochKeys } from "./epoch-keys.js";
import { concatBytes, decrypt, encrypt } from "./primitives.js";
import { ReplayWindow } from "./replay-window.js";

const COUNTER_LIMIT = 2 ** 48;

export interface ChannelKeys {
  readonly sending: Uint8Array;
  readonly receiving: Uint8Array;
  readonly slot: number;
}

/** A packet, or a control message. */
export interface Content {
  readonly control: boolean;
  readonly bytes: Uint8Array;
}

export interface Opened extends Content {
  /** Whether its counter is the highest so far. */
  readonly isNewest: boolean;
}

/** One side's keys and counters, after the handshake. [sealing.data] */
export class SealedChannel {
  readonly #slot: number;
  readonly #sending: EpochKeys;
  readonly #receiving: EpochKeys;
  readonly #window: ReplayWindow;
  #sent: number;

  /** The keys are those of the epochs of `sent` and `received`. */
  constructor({ sending, receiving, slot }: ChannelKeys, sent = 0, received = 0) {
    this.#slot = slot;
    this.#sending = new EpochKeys(sending, sent);
    this.#receiving = new EpochKeys(receiving, received);
    this.#window = new ReplayWindow(received);
    this.#sent = sent;
  }

  /** The datagram, or null if the content cannot be sealed. */
  seal({ control, bytes }: Content): Uint8Array | null {
    const counter = this.#sent;
    if (bytes.length > MAX_PACKET_BYTES || counter >= COUNTER_LIMIT) return null;
    const header = writeDataHeader({ control, slot: this.#slot, short: counter % 65536 });
    const encrypted = encrypt(this.#sending.keyFor(counter), counter, header, bytes);
    this.skip(1);
    return concatBytes(header, encrypted);
  }

  /** Uses up that many counters. [sealing.rekey] */
  skip(count: number): void {
    this.#sent += count;
    this.#sending.eraseBefore(this.#sent);
  }

  /** Null if the datagram is not accepted, which changes nothing. [sealing.replay] */
  open(datagram: Uint8Array): Opened | null {
    const header = readDataHeader(datagram);
    if (header?.slot !== this.#slot) return null;
    const counter = this.#window.expand(header.short);
    if (this.#window.has(counter)) return null;
    const key = this.#receiving.keyFor(counter);
    const associated = datagram.subarray(0, HEADER_BYTES);
    const bytes = decrypt(key, counter, associated, datagram.subarray(HEADER_BYTES));
    if (bytes === null) return null;

    const isNewest = counter >= this.#window.next;
    this.#window.add(counter);
    this.#receiving.eraseBefore(this.#window.low);
    return { control: header.control, bytes, isNewest };
  }
}
