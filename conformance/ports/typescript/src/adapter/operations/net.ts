import type { Datagram } from "../../net/server/server.js";
import { game } from "../catalogue.js";
import { ClientEndpoint, ServerEndpoint, type Endpoint } from "../endpoints.js";
import { command, input, state } from "../forms/rollback.js";
import { replication } from "../forms/wire.js";
import { anything, bytes, integer, list, nothing, record, string } from "../json.js";
import { Handles, operation, type Operations } from "../operation.js";

interface Schedule {
  readonly from: number;
  readonly every: number;
  readonly count: number;
}

const terms = record({ replication, interval: integer, challenge: integer });
const schedule = record<Schedule>({ from: integer, every: integer, count: integer });
const datagrams = list(record<Datagram>({ peer: integer, origin: integer, bytes }));

export function netOperations(): Operations {
  const endpoints = new Handles<Endpoint>();
  const servers = endpoints.ofClass(ServerEndpoint);
  const clients = endpoints.ofClass(ClientEndpoint);
  return {
    "net.server": operation(
      [string, game, state, terms, integer],
      nothing,
      (handle, chosen, start, { challenge, ...sending }, now) => {
        const match = { game: chosen, state: start, secretSeed: 0n, ...sending };
        endpoints.bind(handle, new ServerEndpoint(match, challenge, now));
      },
    ),
    "net.client": operation([string, game], nothing, (handle, chosen) => {
      endpoints.bind(handle, new ClientEndpoint(chosen));
    }),
    "net.advance": operation([endpoints, schedule, datagrams], anything, advance),
    "net.hold": operation([clients, input], nothing, ({ client }, held) => {
      client.sampler.hold(held);
    }),
    "net.give": operation([servers, command], nothing, ({ server }, given) => {
      server.give(given);
    }),
    "net.kick": operation([servers, integer, string], nothing, ({ server }, seat, text) => {
      server.kick(seat, text);
    }),
    "net.disconnect": operation([endpoints, integer], nothing, (endpoint, peer) => {
      if (endpoint instanceof ServerEndpoint) endpoint.server.disconnect(peer);
      if (endpoint instanceof ClientEndpoint) endpoint.client.disconnect();
    }),
    "net.close": operation([endpoints], nothing, (endpoint) => {
      endpoint.close();
    }),
  };
}

function advance(
  endpoint: Endpoint,
  { from, every, count }: Schedule,
  given: readonly Datagram[],
): unknown {
  for (const datagram of given) endpoint.receive(datagram, from);
  for (let done = 0; done < count; done++) endpoint.update((from + done * every) >>> 0);
  return endpoint.takeReport();
}
