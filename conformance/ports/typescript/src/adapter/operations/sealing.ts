import { fail } from "../../errors.js";
import { itemAt } from "../../lists.js";
import { divFloor } from "../../math/integer.js";
import { SealedChannel, type Content } from "../../sealing/channel.js";
import { firstMessage, writeSecond, writeStatic } from "../../sealing/noise.js";
import { encrypt, keyPairOf, NO_BYTES, type KeyPair } from "../../sealing/primitives.js";
import type { CarrierDatagram } from "../../sealing/server.js";
import type { SealingEvent } from "../../sealing/side.js";
import { beginTranscript, split } from "../../sealing/transcript.js";
import {
  boolean,
  bytes,
  integer,
  list,
  nothing,
  nullable,
  oneOf,
  record,
  string,
  tagged,
  via,
} from "../json.js";
import { Handles, operation, type Operations } from "../operation.js";
import { sealingClient, sealingServer, type SealingSide } from "../sealing-sides.js";

interface Party {
  readonly secret: KeyPair;
  readonly ephemeral: KeyPair;
}

const keyPair = via(bytes, keyPairOf, ({ secret }) => secret);
const party = record<Party>({ secret: keyPair, ephemeral: keyPair });
const conversation = record({ messages: list(bytes), hash: bytes });
const channelSettings = record({
  sending: bytes,
  receiving: bytes,
  slot: integer,
  sent: integer,
  received: integer,
});
const content = record<Content>({ control: boolean, bytes });
const secrets = { secret: bytes, seed: bytes };
const serverSettings = record({
  ...secrets,
  unproved: integer,
  handshakes: integer,
  perOrigin: integer,
  sessions: integer,
});
const clientSettings = record({ ...secrets, server: bytes, greeting: bytes });
const datagrams = list(record<CarrierDatagram>({ path: bytes, origin: integer, bytes }));
const event = tagged<SealingEvent>({
  connected: record({ peer: integer, key: bytes, greeting: bytes }),
  packet: record({ peer: integer, bytes }),
  message: record({ peer: integer, bytes }),
  moved: record({ peer: integer, path: bytes }),
  ended: record({
    peer: integer,
    cause: oneOf(["closed", "busy", "timed_out", "wrong_key", "plaintext"]),
  }),
});
const reportFields = record({
  datagrams: list(record({ path: bytes, bytes })),
  events: list(event),
});

/** Writing a side's report empties it. */
const takenReport = {
  write: ({ report }: SealingSide): unknown =>
    reportFields.write({ datagrams: report.datagrams.splice(0), events: report.events.splice(0) }),
};

export function sealingOperations(): Operations {
  return {
    "sealing.public_key": operation([keyPair], bytes, ({ key }) => key),
    "sealing.noise": operation([bytes, party, party, list(bytes)], conversation, converse),
    ...channelOperations(),
    ...sideOperations(),
  };
}

/** [sealing.noise] */
function converse(
  prologue: Uint8Array,
  initiator: Party,
  responder: Party,
  payloads: readonly Uint8Array[],
): { messages: Uint8Array[]; hash: Uint8Array } {
  const { key } = initiator.ephemeral;
  const own = { lasting: responder.secret, ephemeral: responder.ephemeral };
  const first = firstMessage(beginTranscript(prologue), key, itemAt(payloads, 0));
  const second = writeSecond(first.transcript, own, key, itemAt(payloads, 1)) ?? fail("malformed");
  const third =
    writeStatic(second.transcript, initiator.secret, own.ephemeral.key, itemAt(payloads, 2)) ??
    fail("malformed");
  // The responder sends the first transport message.
  const keys = split(third.transcript).reverse();
  const later = payloads
    .slice(3)
    .map((payload, index) =>
      encrypt(itemAt(keys, index % 2), divFloor(index, 2), NO_BYTES, payload),
    );
  return {
    messages: [first.bytes, second.bytes, third.bytes, ...later],
    hash: third.transcript.hash,
  };
}

function channelOperations(): Operations {
  const channels = new Handles<SealedChannel>();
  return {
    "sealing.channel": operation([string, channelSettings], nothing, (handle, settings) => {
      channels.bind(handle, new SealedChannel(settings, settings.sent, settings.received));
    }),
    "sealing.seal": operation([channels, list(content)], list(nullable(bytes)), (channel, given) =>
      given.map((each) => channel.seal(each)),
    ),
    "sealing.skip": operation([channels, integer], nothing, (channel, count) => {
      channel.skip(count);
    }),
    "sealing.open": operation([channels, list(bytes)], list(nullable(content)), (channel, given) =>
      given.map((datagram) => channel.open(datagram)),
    ),
  };
}

function sideOperations(): Operations {
  const sides = new Handles<SealingSide>();
  return {
    "sealing.server": operation(
      [string, serverSettings, integer],
      nothing,
      (handle, given, now) => {
        sides.bind(handle, sealingServer(given, given, now));
      },
    ),
    "sealing.client": operation(
      [string, clientSettings, integer],
      nothing,
      (handle, given, now) => {
        const serverKey = given.server.length === 0 ? undefined : given.server;
        sides.bind(handle, sealingClient(given, { serverKey, greeting: given.greeting }, now));
      },
    ),
    "sealing.receive": operation([sides, integer, datagrams], takenReport, (own, now, given) => {
      for (const datagram of given) own.side.receive(datagram, now);
      return own;
    }),
    "sealing.update": operation([sides, integer], takenReport, (own, now) => {
      own.side.update(now);
      return own;
    }),
    "sealing.send": operation([sides, integer, bytes], takenReport, (own, peer, packet) => {
      own.side.send(peer, packet);
      return own;
    }),
    "sealing.close": operation([sides, integer], takenReport, (own, peer) => {
      own.side.close(peer);
      return own;
    }),
  };
}
