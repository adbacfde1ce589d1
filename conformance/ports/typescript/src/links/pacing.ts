import { Pacer, priorityOf, type Priority } from "./pacer.js";
import { LINKS_FEATURE, STAMP_BYTES, stampOf, withStamp } from "./stamp.js";

/** A datagram that has arrived, with any stamp removed. */
export interface Unstamped {
  readonly hadStamp: boolean;
  /** Null for a stamp that was sent alone. */
  readonly packet: Uint8Array | null;
}

/**
 * The congestion control of one connection. Without a pacer, it lets every packet through as it
 * is. [links.policy]
 */
export class Pacing {
  pacer: Pacer | null = null;
  #hasFeature = false;

  /** `output` sends one datagram. */
  constructor(private readonly output: (bytes: Uint8Array) => void) {}

  get isStalled(): boolean {
    return this.pacer?.isStalled ?? false;
  }

  get isCongested(): boolean {
    return this.pacer?.isCongested ?? false;
  }

  /** For the features of the `welcome`. */
  agree(features: number): void {
    this.#hasFeature = (features & LINKS_FEATURE) !== 0;
  }

  /** Creates the pacer, if both sides have the feature. */
  begin(side: "server" | "client", most: number, now: number): void {
    if (this.#hasFeature) this.pacer = new Pacer(side, most, now);
  }

  /** [links.pacing] */
  maySend(priority: Priority): boolean {
    return this.pacer?.maySend(priority) ?? true;
  }

  /** It sends the packet, whether or not it may be sent. [links.stamps] */
  send(packet: Uint8Array): void {
    const stamp = this.pacer?.send(packet.length, priorityOf(packet)) ?? null;
    this.output(stamp === null ? packet : withStamp(stamp, packet));
  }

  /** [links.stamps] [links.reports] */
  receive(bytes: Uint8Array, now: number): Unstamped {
    const stamp = this.#hasFeature ? stampOf(bytes) : null;
    this.pacer?.advance(now);
    this.pacer?.receive(bytes.length, stamp);
    if (stamp === null) return { hadStamp: false, packet: bytes };
    const packet = bytes.length === STAMP_BYTES ? null : bytes.subarray(STAMP_BYTES);
    return { hadStamp: true, packet };
  }

  beginUpdate(now: number): void {
    this.pacer?.advance(now);
  }

  /** [links.stamps] */
  endUpdate(): void {
    const stamp = this.pacer?.endUpdate() ?? null;
    if (stamp !== null) this.output(withStamp(stamp));
  }
}
