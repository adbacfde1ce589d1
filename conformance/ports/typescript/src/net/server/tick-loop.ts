import { Authority, type HostedGame } from "../../games/authority.js";
import { clamp } from "../../math/integer.js";
import { Clock } from "../../rollback/clock.js";
import type { Command } from "../../rollback/frame.js";
import { InputRegistry } from "../../rollback/input-registry.js";
import { Match } from "../../rollback/match.js";
import { addTicks, ticksBetween } from "../../rollback/ticks.js";
import { Bucket, SHARED_BANDWIDTH } from "../../tuning/bucket.js";
import { partOf } from "../../tuning/place.js";
import type { Replication } from "../../wire/packet.js";
import type { State } from "../../world/state.js";
import { clockCap } from "../limits.js";
import type { Link, PongStatus } from "../link.js";
import { ServerHistory } from "./server-history.js";
import { Replicator, type Source } from "./replicator.js";
import { SnapshotWriter } from "./snapshot-writer.js";
import { SeatedPeer } from "./seated-peer.js";
import { Seating } from "./seating.js";

export interface MatchOptions {
  readonly game: HostedGame;
  /** Where the match begins. It must fit the game. */
  readonly state: State;
  /** For the game's server logic. [games.logic] */
  readonly secretSeed: bigint;
  readonly replication: Replication;
  /** Peers are sent each tick that is a multiple of this. */
  readonly interval: number;
}

/** It runs the server's match by the clock, and replicators the seated peers. It never waits. [net.tick] */
export class TickLoop {
  readonly match: Match;
  readonly #authority: Authority;
  readonly #clock: Clock;
  readonly #registry: InputRegistry;
  readonly #seating: Seating;
  readonly #source: Source;
  readonly #peers = new Set<SeatedPeer>();
  readonly #commands: Command[] = [];

  constructor({ game, state, secretSeed, replication, interval }: MatchOptions, now: number) {
    const rate = state.settings.tickRate;
    this.match = new Match(game, state);
    this.#authority = new Authority(this.match, game.logic, secretSeed);
    this.#clock = new Clock(rate, clockCap(rate), now);
    this.#registry = new InputRegistry(state.tick);
    this.#seating = new Seating(game.schema.maxPlayers);
    this.#source = {
      replication,
      interval,
      serverHistory: new ServerHistory(this.match),
      snapshotWriter: new SnapshotWriter(now),
      sharedBucket: new Bucket(SHARED_BANDWIDTH, now),
    };
  }

  get isFull(): boolean {
    return this.#seating.lowestFree(this.match.state) === undefined;
  }

  /** Null if no seat is free. [net.spawn] */
  seat(link: Link, now: number): SeatedPeer | null {
    const seat = this.#seating.lowestFree(this.match.state);
    if (seat === undefined) return null;
    const peer = new SeatedPeer(
      seat,
      new Replicator(this.#source, link, now),
      this.#source.serverHistory,
      this.#registry,
    );
    this.#seating.take(seat);
    this.#peers.add(peer);
    return peer;
  }

  unseat(peer: SeatedPeer): void {
    this.#seating.release(peer.seat);
    this.#registry.forget(peer.seat);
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
    const latest = peer === null ? null : this.#registry.latestTick(peer.seat);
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
    const frame = {
      ...this.#seating.takeChanges(),
      inputs: [...this.#peers].flatMap((peer) => peer.takeInput(tick)),
      commands: this.#commands.splice(0),
    };
    const commands = [...frame.commands, ...this.#authority.serve(frame)];
    this.#registry.seal(tick);
    this.#source.serverHistory.record(this.match, { ...frame, commands });
  }
}
