import type { HostedGame } from "../../games/authority.js";
import type { Datagram } from "../../net/server/server.js";
import { LATEST_REVISION } from "../../physics/settings.js";
import type { Replication } from "../../wire/packet.js";
import type { State } from "../../world/state.js";
import { game, revisedGame } from "../catalogue.js";
import {
  ClientEndpoint,
  PlainClientEndpoint,
  PlainServerEndpoint,
  ServerEndpoint,
  type Endpoint,
} from "../endpoints.js";
import { command, input, state, stateIn } from "../forms/rollback.js";
import { replication } from "../forms/wire.js";
import { anything, bytes, integer, list, nothing, record, string } from "../json.js";
import { operation, type Handles, type Operations } from "../operation.js";
import { policy } from "./tuning.js";

interface Terms {
  readonly replication: Replication;
  readonly interval: number;
  readonly challenge: number;
}

interface Schedule {
  readonly from: number;
  readonly every: number;
  readonly count: number;
}

export const terms = record<Terms>({ replication, interval: integer, challenge: integer });
const schedule = record<Schedule>({ from: integer, every: integer, count: integer });
const datagrams = list(record<Datagram>({ peer: integer, origin: integer, bytes }));

export function netOperations(endpoints: Handles<Endpoint>): Operations {
  const servers = endpoints.ofClass(ServerEndpoint);
  const clients = endpoints.ofClass(ClientEndpoint);
  return {
    ...makingOperations(endpoints),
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

/** `net`, `tuning` and `shapes` make the same sides, with the policy `steady`. */
function makingOperations(endpoints: Handles<Endpoint>): Operations {
  const makeServer = (
    handle: string,
    chosen: HostedGame,
    start: State,
    { challenge, ...sending }: Terms,
    now: number,
  ): void => {
    const match = { game: chosen, state: start, secretSeed: 0n, ...sending };
    endpoints.bind(handle, new PlainServerEndpoint(match, challenge, now));
  };
  const makeClient = (handle: string, chosen: HostedGame, now: number): void => {
    endpoints.bind(handle, new PlainClientEndpoint(chosen, now));
  };
  return {
    "net.server": operation([string, game, state, terms, integer], nothing, makeServer),
    "net.client": operation([string, game, integer], nothing, makeClient),
    "tuning.server": operation(
      [string, policy, game, state, terms, integer],
      nothing,
      (handle, _policy, ...rest) => {
        makeServer(handle, ...rest);
      },
    ),
    "tuning.client": operation(
      [string, policy, game, integer],
      nothing,
      (handle, _policy, ...rest) => {
        makeClient(handle, ...rest);
      },
    ),
    "shapes.server": operation(
      [string, revisedGame, stateIn(LATEST_REVISION), terms, integer],
      nothing,
      makeServer,
    ),
    "shapes.client": operation([string, revisedGame, integer], nothing, makeClient),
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
