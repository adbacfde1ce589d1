import { SECOND } from "../rollback/ticks.js";
import type { SealedChannel } from "./channel.js";
import { SLOT_COUNT } from "./datagrams.js";
import type { Responder } from "./responder.js";
import type { Uptime } from "./side.js";

const LIFETIME = 10 * SECOND;

export interface Handshake {
  readonly responder: Responder;
  readonly path: Uint8Array;
  readonly origin: number;
  readonly ephemeralKey: Uint8Array;
  /** Whether it began with a valid cookie. */
  readonly hadCookie: boolean;
  readonly beganAt: number;
  /** The Noise message that finished it. [sealing.finish] */
  finish: Uint8Array | null;
  /** The channel of a client that was refused. [sealing.finish] */
  refused: SealedChannel | null;
}

/** The handshakes that a server remembers. [sealing.initiation] */
export class Handshakes {
  /** How many began without a valid cookie. */
  unproved = 0;
  /** In the order in which they began. */
  readonly #bySlot = new Map<number, Handshake>();
  readonly #byClient = new Map<string, Handshake>();
  #lastSlot = -1;

  get size(): number {
    return this.#bySlot.size;
  }

  withSlot(slot: number): Handshake | undefined {
    return this.#bySlot.get(slot);
  }

  find(path: Uint8Array, ephemeralKey: Uint8Array): Handshake | undefined {
    return this.#byClient.get(clientName(path, ephemeralKey));
  }

  /** How many the origin began with a valid cookie. */
  countProved(origin: number): number {
    const all = [...this.#bySlot.values()];
    return all.filter((handshake) => handshake.hadCookie && handshake.origin === origin).length;
  }

  /** The server's limits leave a slot free. */
  nextSlot(hasSession: (slot: number) => boolean): number {
    let slot = this.#lastSlot;
    do slot = (slot + 1) % SLOT_COUNT;
    while (this.#bySlot.has(slot) || hasSession(slot));
    return slot;
  }

  add(handshake: Handshake): void {
    this.#lastSlot = handshake.responder.slot;
    this.#bySlot.set(this.#lastSlot, handshake);
    this.#byClient.set(clientName(handshake.path, handshake.ephemeralKey), handshake);
    if (!handshake.hadCookie) this.unproved += 1;
  }

  forgetOld(uptime: Uptime): void {
    for (const [slot, { path, ephemeralKey, hadCookie, beganAt }] of this.#bySlot) {
      if (!uptime.hasPassed(LIFETIME, beganAt)) return;
      this.#bySlot.delete(slot);
      this.#byClient.delete(clientName(path, ephemeralKey));
      if (!hadCookie) this.unproved -= 1;
    }
  }
}

function clientName(path: Uint8Array, ephemeralKey: Uint8Array): string {
  return String.fromCharCode(...ephemeralKey, ...path);
}
