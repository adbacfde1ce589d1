/** The datagrams of a handshake, and the header of a `data` datagram. [sealing.datagrams] */

import { attempt } from "../errors.js";
import { divFloor, inRange } from "../math/integer.js";
import { MAX_PACKET_BYTES } from "../wire/packet.js";
import {
  decode,
  encode,
  fixed,
  rest,
  struct,
  uint16,
  union,
  type Variants,
} from "../world/bytes.js";
import { KEY_BYTES, TAG_BYTES } from "./primitives.js";

export const SLOT_COUNT = 8192;
export const COOKIE_BYTES = 16;
/** A `retry` repeats this much of the client's ephemeral key. */
export const ECHO_BYTES = 16;
/** It makes an `initiation` longer than any reply. */
export const PADDING_BYTES = 51;
export const MAX_GREETING_BYTES = 64;
export const HEADER_BYTES = 4;

interface DatagramFields {
  initiation: { cookie: Uint8Array; ephemeralKey: Uint8Array; padding: Uint8Array };
  response: { message: Uint8Array };
  retry: { echo: Uint8Array; cookie: Uint8Array };
  finish: { slot: number; message: Uint8Array };
}

/** A handshake's datagram of any kind, or of those that are named. */
export type HandshakeDatagram<Kinds extends keyof DatagramFields = keyof DatagramFields> = {
  [Kind in Kinds]: Readonly<{ kind: Kind } & DatagramFields[Kind]>;
}[Kinds];

/** [sealing.data] */
export interface DataHeader {
  readonly control: boolean;
  readonly slot: number;
  /** The low 16 bits of the counter. */
  readonly short: number;
}

/** In the order of their first bytes. */
const DATAGRAMS: Variants<HandshakeDatagram> = {
  initiation: struct({
    cookie: fixed(COOKIE_BYTES),
    ephemeralKey: fixed(KEY_BYTES),
    padding: fixed(PADDING_BYTES),
  }),
  response: struct({ message: fixed(98) }),
  retry: struct({ echo: fixed(ECHO_BYTES), cookie: fixed(COOKIE_BYTES) }),
  finish: struct({ slot: uint16, message: rest }),
};

const anyDatagram = union(DATAGRAMS, 0xc1);
const MIN_FINISH_BYTES = 67;
const DATA_KIND = 0x40;
const CONTROL_BIT = 0x20;

export function encodeHandshake(datagram: HandshakeDatagram): Uint8Array {
  return encode(anyDatagram, datagram);
}

/** Undefined for another kind or size. */
export function decodeHandshake(bytes: Uint8Array): HandshakeDatagram | undefined {
  const datagram = attempt(() => decode(anyDatagram, bytes));
  if (datagram?.kind !== "finish") return datagram;
  return inRange(bytes.length - MIN_FINISH_BYTES, 0, MAX_GREETING_BYTES) ? datagram : undefined;
}

/** [sealing.data] */
export function writeDataHeader({ control, slot, short }: DataHeader): Uint8Array {
  const first = DATA_KIND + (control ? CONTROL_BIT : 0) + divFloor(slot, 256);
  return Uint8Array.of(first, slot % 256, ...encode(uint16, short));
}

/** Null unless the bytes have the kind and the size of a `data` datagram. [sealing.data] */
export function readDataHeader(bytes: Uint8Array): DataHeader | null {
  const [first = 0, second = 0] = bytes;
  const contentBytes = bytes.length - HEADER_BYTES - TAG_BYTES;
  if (!inRange(first, DATA_KIND, 0x7f) || !inRange(contentBytes, 0, MAX_PACKET_BYTES)) return null;
  return {
    control: (first & CONTROL_BIT) !== 0,
    slot: 256 * (first % CONTROL_BIT) + second,
    short: decode(uint16, bytes.subarray(2, HEADER_BYTES)),
  };
}
