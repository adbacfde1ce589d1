/** The 12 bytes before a packet with which two sides measure their link. [links.stamps] */

import { inRange } from "../math/integer.js";
import { MAX_PACKET_BYTES } from "../wire/packet.js";
import { decode, encode, struct, uint16, uint32, uint8 } from "../world/bytes.js";

/** This layer's bit in `features`. [wire.hello] */
export const LINKS_FEATURE = 4;
export const STAMP_BYTES = 12;
/** The `held` of a stamp that reports nothing. */
export const NO_REPORT = 255;
/** The unit of `arrived`, in microseconds. */
export const ARRIVAL_UNIT = 1024;
const STAMP_KIND = 19;

/** What a stamp says of the newest stamp that has arrived. */
export interface Report {
  readonly heard: number;
  /** In milliseconds. */
  readonly held: number;
  readonly arrived: number;
  readonly received: number;
}

export interface Stamp extends Report {
  readonly number: number;
}

const fields = struct<Stamp>({
  number: uint16,
  heard: uint16,
  held: uint8,
  arrived: uint16,
  received: uint32,
});

/** The packet is empty for a stamp that is sent alone. */
export function withStamp(stamp: Stamp, packet: Uint8Array = new Uint8Array()): Uint8Array {
  const bytes = new Uint8Array(STAMP_BYTES + packet.length);
  bytes.set([STAMP_KIND, ...encode(fields, stamp)]);
  bytes.set(packet, STAMP_BYTES);
  return bytes;
}

/** Null if the packet has none. */
export function stampOf(packet: Uint8Array): Stamp | null {
  const hasStamp =
    packet[0] === STAMP_KIND && inRange(packet.length, STAMP_BYTES, MAX_PACKET_BYTES);
  return hasStamp ? decode(fields, packet.subarray(1, STAMP_BYTES)) : null;
}
