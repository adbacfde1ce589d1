/** [wire.packet] [wire.decoding] */

import { ensure } from "../errors.js";
import { inRange } from "../math/integer.js";
import { MAX_SEATS } from "../physics/body.js";
import { isLegalTickRate } from "../physics/settings.js";
import type { Layout } from "../rollback/schema.js";
import {
  counted,
  decode,
  encode,
  int16,
  oneOf,
  prefixed,
  rest,
  sized,
  struct,
  uint16,
  uint32,
  uint8,
  union,
  type Variants,
} from "../world/bytes.js";
import { AXIS_COUNT } from "../world/state.js";
import {
  HELLO_PADDING_BYTES,
  MAX_INPUTS_PER_PACKET,
  MAX_PACKET_BYTES,
  PIECE_BYTES,
  PROGRESS_BITS,
  REASONS,
  REPLICATIONS,
  type Packet,
} from "./packet.js";

export const MAX_PIECES = 8192;
const MAX_NAME_BYTES = 64;

const reason = oneOf(REASONS);
const text = sized(uint8);
const layout = struct<Layout>({
  tickRate: uint8,
  maxPlayers: uint8,
  buttons: uint8,
  axes: counted(int16, AXIS_COUNT),
});

/** In the order of their kinds, from 1. */
const PACKETS: Variants<Packet> = {
  hello: prefixed(
    "ANET",
    struct({ lowest: uint16, highest: uint16, features: uint32, schema: uint32, bytes: rest }),
  ),
  welcome: struct({
    version: uint16,
    features: uint32,
    challenge: uint32,
    replication: oneOf(REPLICATIONS),
    interval: uint8,
  }),
  refusal: struct({ reason, lowest: uint16, highest: uint16, name: text, schema: uint32, layout }),
  ping: struct({ sequence: uint16 }),
  pong: struct({
    sequence: uint16,
    heard: uint16,
    tick: uint32,
    part: uint8,
    loss: uint8,
    ahead: uint8,
    missed: uint16,
  }),
  spawn: struct({ challenge: uint32 }),
  spawned: struct({ seat: uint8 }),
  inputs: struct({ sequence: uint16, ack: uint16, last: uint16, count: uint8, bytes: rest }),
  snapshot: struct({ tick: uint32, age: uint16, index: uint16, count: uint16, bytes: rest }),
  progress: struct({ tick: uint32, age: uint16, have: uint16, bytes: rest }),
  frames: struct({ base: uint16, count: uint8, bytes: rest }),
  hash: struct({ tick: uint32, hash: uint32 }),
  resync: struct({ tick: uint32 }),
  goodbye: struct({ reason, text }),
};

const anyPacket = union(PACKETS, 1);

export function encodePacket(packet: Packet): Uint8Array {
  return encode(anyPacket, packet);
}

export function decodePacket(bytes: Uint8Array): Packet {
  ensure(bytes.length <= MAX_PACKET_BYTES, "malformed");
  const packet = decode(anyPacket, bytes);
  ensure(isInRange(packet), "out_of_range");
  return packet;
}

export function isPrintable(byte: number): boolean {
  return byte >= 32 && byte !== 127;
}

function isInRange(packet: Packet): boolean {
  switch (packet.kind) {
    case "hello":
      return (
        inRange(packet.lowest, 1, packet.highest) && packet.bytes.length >= HELLO_PADDING_BYTES
      );
    case "welcome":
      return packet.version >= 1 && packet.interval >= 1;
    case "refusal":
      return isLegalRefusal(packet);
    case "spawned":
      return packet.seat <= MAX_SEATS;
    case "inputs":
      return packet.count <= MAX_INPUTS_PER_PACKET;
    case "snapshot":
      return isLegalPiece(packet);
    case "progress":
      return (
        packet.have <= MAX_PIECES &&
        packet.bytes.length <= PROGRESS_BITS / 8 &&
        packet.bytes.at(-1) !== 0
      );
    case "frames":
      return packet.count >= 1;
    case "goodbye":
      return packet.text.every(isPrintable);
    default:
      return true;
  }
}

function isLegalRefusal({ lowest, highest, name, layout: game }: Packet<"refusal">): boolean {
  return (
    inRange(lowest, 1, highest) &&
    name.length <= MAX_NAME_BYTES &&
    name.every(isPrintable) &&
    isLegalTickRate(game.tickRate) &&
    game.maxPlayers <= MAX_SEATS &&
    game.buttons <= 32 &&
    game.axes.every((steps) => steps >= 1)
  );
}

function isLegalPiece({ index, count, bytes }: Packet<"snapshot">): boolean {
  const leastBytes = index === count - 1 ? 1 : PIECE_BYTES;
  return count <= MAX_PIECES && index < count && inRange(bytes.length, leastBytes, PIECE_BYTES);
}
