import { Authority, type HostedGame } from "../../games/authority.js";
import {
  inputBounds,
  isAdaptive,
  type InputBounds,
  type ServerPolicyOptions,
} from "../../links/policy.js";
import { clamp } from "../../math/integer.js";
import { Clock } from "../../rollback/clock.js";
import type { Command } from "../../rollback/frame.js";
import { Match } from "../../rollback/match.js";
import { addTicks, ticksBetween } from "../../rollback/ticks.js";
import { Bucket, PEER_BANDWIDTH, SHARED_BANDWIDTH } from "../../tuning/bucket.js";
import { partOf } from "../../tuning/place.js";
import type { Replication } from "../../wire/packet.js";
import type { State } from "../../world/state.js";
import { clockCap } from "../limits.js";
import type { Link, PongStatus } from "../link.js";
import { ServerHistory } from "./server-history.js";
import { Replicator, type Source } from "./replicator.js";
import { SnapshotWriter } from "./snapshot-writer.js";
import { SeatedPeer } from "./seated-peer.js";
import type { Host, PeerFilter } from "./host.js";

export interface MatchOptions extends ServerPolicyOptions {
  readonly game: HostedGame;
  /** Where the match begins. It must fit the game. */
  readonly state: State;
  /** For the game's server logic. [games.logic] */
  readonly secretSeed: bigint;
  readonly replication: Replication;
  /** Peers are sent each tick that is a multiple of this. */
  readonly interval: number;
}

/** It runs the match by the clock, and replicates it to the seated peers. [net.tick] */
export class TickLoop {
  readonly match: Match;
  readonly #authority: Authority;
  readonly #clock: Clock;
  readonly #source: Source;
  readonly #inputBounds: InputBounds;
  readonly #peers = new Set<SeatedPeer>();
  readonly #commands: Command[] = [];

  constructor(
    { game, state, secretSeed, replication, interval, ...policy }: MatchOptions,
    private readonly host: Host,
    now: number,
  ) {
    const rate = state.settings.tickRate;
    this.match = new Match(game, state);
    this.#authority = new Authority(
      this.match,
      (authority) => {
        host.runLogic(authority);
      },
      secretSeed,
    );
    this.#clock = new Clock(rate, clockCap(rate), now);
    this.#inputBounds = inputBounds(policy, rate);
    this.#source = {
      replication,
      interval,
      serverHistory: new ServerHistory(this.match),
      snapshotWriter: new SnapshotWriter(now),
      sharedBucket: new Bucket(SHARED_BANDWIDTH, now),
      peerBandwidth: policy.peerBandwidth ?? PEER_BANDWIDTH,
      isAdaptive: isAdaptive(policy),
    };
  }

  seat(seat: number, link: Link, filter: PeerFilter, now: number): SeatedPeer {
    // [links.policy]
    link.pacing.begin("server", this.#source.peerBandwidth, now);
    const replicator = new Replicator(this.#source, link, filter, now);
    const peer = new SeatedPeer(seat, replicator, this.#source.serverHistory, this.#inputBounds);
    this.#peers.add(peer);
    return peer;
  }

  unseat(peer: SeatedPeer): void {
    this.#peers.delete(peer);
  }

  /** It goes in the next tick's frame, before the logic's own commands. */
  give(command: Command): void {
    this.#commands.push(command);
  }

  /** For a pong. It counts ticks that are due, so it is exact between updates. [net.sequence] */
  pongStatus(peer: SeatedPeer | null, now: number): PongStatus {
    const { due, fraction } = this.#clock.peek(now);
    const tick = addTicks(this.match.state.tick, due);
    const latest = peer?.latestInputTick;
    const ahead = clamp(ticksBetween(tick, latest ?? tick), 0, 255);
    return { tick, part: partOf(fraction), ahead, missed: peer?.missed ?? 0 };
  }

  update(now: number): void {
    for (let { due } = this.#clock.advance(now); due > 0; due--) {
      this.#runTick();
      this.#source.snapshotWriter.beginTick();
      for (const { replicator } of this.#peersInTurn()) replicator.takeTurn(due - 1, now);
    }
  }

  /** Each is sometimes first at the buckets that they share. [tuning.server] */
  #peersInTurn(): SeatedPeer[] {
    if (this.#peers.size === 0) return [];
    const bySeat = [...this.#peers].sort((a, b) => a.seat - b.seat);
    const first = this.match.state.tick % bySeat.length;
    return [...bySeat.slice(first), ...bySeat.slice(0, first)];
  }

  #runTick(): void {
    const tick = addTicks(this.match.state.tick, 1);
    const changes = this.host.beginTick(tick);
    const frame = {
      ...changes,
      inputs: [...changes.inputs, ...[...this.#peers].flatMap((peer) => peer.takeInput(tick))],
      commands: this.#commands.splice(0),
    };
    const commands = [...frame.commands, ...this.#authority.serve(frame)];
    this.#source.serverHistory.record(this.match, { ...frame, commands });
  }
}
