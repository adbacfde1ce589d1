/** The JSON of packets. A hash in one is a number, and not hex as it is elsewhere. */

import type { Layout } from "../../rollback/schema.js";
import { REASONS, REPLICATIONS, type Packet } from "../../wire/packet.js";
import { utf8 } from "../../world/bytes.js";
import { bytes, integer, list, oneOf, record, string, tagged, via } from "../json.js";

export const reason = oneOf(REASONS);
export const replication = oneOf(REPLICATIONS);

export const layout = record<Layout>({
  tickRate: integer,
  maxPlayers: integer,
  buttons: integer,
  axes: list(integer),
});

/** Unless it is told otherwise, a decoder drops a byte-order mark at the start. */
export const text = via(string, utf8, (value) =>
  new TextDecoder("utf-8", { ignoreBOM: true }).decode(value),
);

export const packet = tagged<Packet>({
  hello: record({ lowest: integer, highest: integer, features: integer, schema: integer, bytes }),
  welcome: record({
    version: integer,
    features: integer,
    challenge: integer,
    replication,
    interval: integer,
  }),
  refusal: record({
    reason,
    lowest: integer,
    highest: integer,
    name: text,
    schema: integer,
    layout,
  }),
  ping: record({ sequence: integer }),
  pong: record({
    sequence: integer,
    heard: integer,
    tick: integer,
    part: integer,
    loss: integer,
    ahead: integer,
    missed: integer,
  }),
  spawn: record({ challenge: integer }),
  spawned: record({ seat: integer }),
  inputs: record({ sequence: integer, ack: integer, last: integer, count: integer, bytes }),
  snapshot: record({ tick: integer, age: integer, index: integer, count: integer, bytes }),
  progress: record({ tick: integer, age: integer, have: integer, bytes }),
  frames: record({ base: integer, count: integer, bytes }),
  hash: record({ tick: integer, hash: integer }),
  resync: record({ tick: integer }),
  goodbye: record({ reason, text }),
});
