/** The packets that this layer adds to those of the wire layer. [rooms.packets] */

import { ensure } from "../../errors.js";
import { inRange } from "../../math/integer.js";
import { MAX_PACKET_BYTES } from "../../wire/packet.js";
import {
  bool,
  decode,
  encode,
  rest,
  sized,
  struct,
  uint32,
  uint64,
  uint8,
  union,
  type Variants,
} from "../../world/bytes.js";
import { isLegalName, token } from "./identity.js";

/** This layer's bit in `features`. [wire.hello] */
export const ROOMS_FEATURE = 1;
export const MAX_STREAM_BYTES = 1120;
const MAX_TICKET_BYTES = 1024;

/** What a client joins with. */
export interface Profile {
  /** If it is 0, the server chooses one. */
  readonly identity: bigint;
  /** With the token of its `pass`, a client returns as the same member. */
  readonly token: Uint8Array;
  readonly spectator: boolean;
  readonly name: Uint8Array;
  /** The ticket, by which the game admits or denies the client. */
  readonly bytes: Uint8Array;
}

/** A message as it travels, in a note or in a letter. [rooms.messages] */
export interface EncodedMessage {
  /** From a client, the recipient. From a server, the sender. */
  readonly peer: bigint;
  readonly number: number;
  readonly bytes: Uint8Array;
}

interface PacketFields {
  join: { challenge: number } & Profile;
  stream: { offset: number; bytes: Uint8Array };
  receipt: { have: number };
  note: { sequence: number } & EncodedMessage;
}

/** A packet of any of this layer's kinds, or of those that are named. */
export type RoomPacket<Kinds extends keyof PacketFields = keyof PacketFields> = {
  [Kind in Kinds]: Readonly<{ kind: Kind } & PacketFields[Kind]>;
}[Kinds];

/** In the order of their kinds. */
const PACKETS: Variants<RoomPacket> = {
  join: struct({
    challenge: uint32,
    identity: uint64,
    token,
    spectator: bool,
    name: sized(uint8),
    bytes: rest,
  }),
  stream: struct({ offset: uint32, bytes: rest }),
  receipt: struct({ have: uint32 }),
  note: struct({ sequence: uint32, peer: uint64, number: uint8, bytes: rest }),
};

const FIRST_ROOM_KIND = 15;

const anyPacket = union(PACKETS, FIRST_ROOM_KIND);

export function encodeRoomPacket(packet: RoomPacket): Uint8Array {
  return encode(anyPacket, packet);
}

/** A packet of the wire layer is an `unknown_tag` here. [wire.decoding] */
export function decodeRoomPacket(bytes: Uint8Array): RoomPacket {
  ensure(bytes.length <= MAX_PACKET_BYTES, "malformed");
  const packet = decode(anyPacket, bytes);
  ensure(isInRange(packet), "out_of_range");
  return packet;
}

function isInRange(packet: RoomPacket): boolean {
  if (packet.kind === "join")
    return isLegalName(packet.name) && packet.bytes.length <= MAX_TICKET_BYTES;
  return packet.kind !== "stream" || inRange(packet.bytes.length, 1, MAX_STREAM_BYTES);
}
