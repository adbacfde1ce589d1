/** A sealing server and client behind one face, each noting what it does for the next report. */

import { SealingClient, type SealingClientOptions } from "../sealing/client.js";
import { concatBytes, hash, NO_BYTES } from "../sealing/primitives.js";
import { SealingServer, type CarrierDatagram, type SealingLimits } from "../sealing/server.js";
import type { SealingEvent, SideOptions } from "../sealing/side.js";
import { encode, uint32 } from "../world/bytes.js";

export interface Secrets {
  readonly secret: Uint8Array;
  /** It stands in for the system's random generator. */
  readonly seed: Uint8Array;
}

export interface SealingReport {
  readonly datagrams: { path: Uint8Array; bytes: Uint8Array }[];
  readonly events: SealingEvent[];
}

export interface SealingSide {
  readonly side: Pick<SealingServer, "update" | "send" | "close"> & {
    receive(datagram: CarrierDatagram, now: number): void;
  };
  /** What the side has done since the last report. */
  readonly report: SealingReport;
}

export function sealingServer(secrets: Secrets, limits: SealingLimits, now: number): SealingSide {
  const report: SealingReport = { datagrams: [], events: [] };
  const send = (path: Uint8Array, bytes: Uint8Array): void => {
    report.datagrams.push({ path, bytes });
  };
  const side = new SealingServer({ ...commonOptions(secrets, report), limits, send }, now);
  return { side, report };
}

export function sealingClient(
  secrets: Secrets,
  options: Pick<SealingClientOptions, "serverKey" | "greeting">,
  now: number,
): SealingSide {
  const report: SealingReport = { datagrams: [], events: [] };
  const send = (bytes: Uint8Array): void => {
    report.datagrams.push({ path: NO_BYTES, bytes });
  };
  const client = new SealingClient({ ...commonOptions(secrets, report), ...options, send }, now);
  const side: SealingSide["side"] = {
    receive({ bytes }, time) {
      client.receive(bytes, time);
    },
    send(_peer, packet) {
      client.send(packet);
    },
    update: client.update.bind(client),
    close: client.close.bind(client),
  };
  return { side, report };
}

function commonOptions({ secret, seed }: Secrets, { events }: SealingReport): SideOptions {
  let draws = 0;
  return {
    secret,
    random: () => hash(concatBytes(seed, encode(uint32, draws++))),
    onEvent: (event) => events.push(event),
  };
}
