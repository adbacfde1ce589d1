/** A server and a client behind one face, each noting what it does for the next report. */

import type { ClientPolicyOptions } from "../links/policy.js";
import { Client } from "../net/client/client.js";
import { Server, type Datagram, type ServerOptions } from "../net/server/server.js";
import type { MatchOptions } from "../net/server/tick-loop.js";
import type { Game } from "../rollback/game.js";
import type { Reason } from "../wire/packet.js";
import { hashState } from "../world/encoding.js";
import { tickEffect } from "./forms/rollback.js";
import { reason } from "./forms/wire.js";
import { bytes, hash, integer, list, nullable, record, string } from "./json.js";

export interface Endpoint {
  receive(datagram: Datagram, now: number): void;
  update(now: number): void;
  close(): void;
  /** As JSON. It covers the time since the last one. */
  takeReport(): unknown;
}

interface Sent {
  readonly peer: number;
  readonly bytes: Uint8Array;
}

const SERVER_PEER = 1;

const commonFields = {
  packets: list(record<Sent>({ peer: integer, bytes })),
  tick: nullable(integer),
  hash: nullable(hash),
};
const serverReport = record({
  ...commonFields,
  joined: list(integer),
  left: list(record({ seat: integer, reason })),
});
const clientReport = record({
  ...commonFields,
  stage: string,
  seat: nullable(integer),
  reason: nullable(reason),
  predicted: nullable(hash),
  desyncs: integer,
  effects: list(tickEffect),
});

export abstract class ServerEndpoint implements Endpoint {
  abstract readonly server: Server;
  readonly #packets: Sent[] = [];
  readonly #joined: number[] = [];
  readonly #left: { seat: number; reason: Reason }[] = [];

  /** The options through which a server fills the report. */
  protected callbacks(challenge: number): Omit<ServerOptions, keyof MatchOptions> {
    return {
      makeChallenge: () => challenge,
      send: (peer, sent) => this.#packets.push({ peer, bytes: sent }),
      onSeated: (seat) => this.#joined.push(seat),
      onLost: (seat, why) => this.#left.push({ seat, reason: why }),
    };
  }

  receive(datagram: Datagram, now: number): void {
    this.server.receive(datagram, now);
  }

  update(now: number): void {
    this.server.update(now);
  }

  close(): void {
    this.server.close();
  }

  takeReport(): unknown {
    return serverReport.write({
      packets: this.#packets.splice(0),
      tick: this.server.state.tick,
      hash: hashState(this.server.state),
      joined: this.#joined.splice(0),
      left: this.#left.splice(0),
    });
  }
}

export abstract class ClientEndpoint implements Endpoint {
  abstract readonly client: Client;
  readonly #packets: Sent[] = [];

  protected readonly send = (sent: Uint8Array): void => {
    this.#packets.push({ peer: SERVER_PEER, bytes: sent });
  };

  receive(datagram: Datagram, now: number): void {
    if (datagram.peer === SERVER_PEER) this.client.receive(datagram.bytes, now);
  }

  update(now: number): void {
    this.client.update(now);
  }

  close(): void {
    this.client.leave();
  }

  takeReport(): unknown {
    const { predictor, stage, seat, desyncs } = this.client;
    const notices = predictor?.takeNotices() ?? [];
    return clientReport.write({
      packets: this.#packets.splice(0),
      tick: predictor === null ? null : predictor.ghost.state.tick,
      hash: predictor === null ? null : hashState(predictor.ghost.state),
      stage,
      seat,
      reason: this.client.reason,
      predicted: predictor === null ? null : hashState(predictor.predicted.state),
      desyncs,
      effects: notices.filter(({ status }) => status === "confirmed"),
    });
  }
}

export class PlainServerEndpoint extends ServerEndpoint {
  readonly server: Server;

  constructor(match: MatchOptions, challenge: number, now: number) {
    super();
    this.server = new Server({ policy: "steady", ...match, ...this.callbacks(challenge) }, now);
  }
}

export class PlainClientEndpoint extends ClientEndpoint {
  readonly client: Client;

  constructor(game: Game, now: number, options: ClientPolicyOptions = { policy: "steady" }) {
    super();
    this.client = new Client({ ...options, game, send: this.send }, now);
  }
}
