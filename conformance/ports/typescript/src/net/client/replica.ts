import { attempt } from "../../errors.js";
import { inRange } from "../../math/integer.js";
import { readFrames } from "../../rollback/frame-bits.js";
import type { Frame } from "../../rollback/frame.js";
import { fits } from "../../rollback/game.js";
import type { Predictor } from "../../rollback/predictor.js";
import { writeReplay } from "../../rollback/replay.js";
import { StateRegistry } from "../../rollback/state-registry.js";
import { addTicks, isAfter, ticksBetween } from "../../rollback/ticks.js";
import type { Packet, Replication } from "../../wire/packet.js";
import { expand } from "../../wire/short-ticks.js";
import { readUnverified, type Snapshot } from "../../wire/snapshot.js";
import { hashState } from "../../world/encoding.js";
import type { State } from "../../world/state.js";
import { BASELINE_COUNT, HASH_INTERVAL } from "../limits.js";
import type { SnapshotId } from "./assembler.js";
import { GhostHistory, TRAIL_TICKS } from "./ghost-history.js";

/** A snapshot that is further ahead than this is not believed. [net.assembly] */
const MAX_LEAP = 2 ** 20;

/** It keeps a predictor's ghost in step with the server, from a first whole snapshot on. */
export class Replica {
  /** How many mismatches it has noticed. */
  desyncs = 0;
  /** The tick of the mismatch, while it is healing. [net.heal] */
  mismatch: number | null = null;

  readonly #baselines = new StateRegistry(BASELINE_COUNT);
  /** The last baseline that left `#baselines` while it was in use. [net.assembly] */
  #oldBaseline: State | null = null;
  #wholeTick: number;
  #ghostHistory: GhostHistory;
  #earlyHash: Packet<"hash"> | null = null;
  /** What the snapshot of the last mismatch gave, if only its hash was wrong. [net.report] */
  #misread: State | null = null;

  constructor(
    readonly predictor: Predictor,
    private readonly replication: Replication,
    private readonly onReport?: (replay: Uint8Array) => void,
  ) {
    const state = predictor.ghost.snapshot();
    this.#wholeTick = state.tick;
    this.#ghostHistory = new GhostHistory(state);
    this.#baselines.keep(state);
  }

  /** The ghost's. */
  get tick(): number {
    return this.predictor.ghost.state.tick;
  }

  /** That of the game's solver. [shapes.revision] */
  get #revision(): number {
    return this.predictor.ghost.game.schema.settings.solver;
  }

  /** [net.assembly] */
  hasUseFor({ tick, age }: SnapshotId): boolean {
    const earliest = this.mismatch ?? addTicks(this.tick, 1);
    const isNear =
      inRange(ticksBetween(earliest, tick), 0, MAX_LEAP) &&
      ticksBetween(this.predictor.tick, tick) <= MAX_LEAP;
    if (age === 0) return isNear;
    const isFollowing = this.replication === "state" && this.mismatch === null;
    return isNear && isFollowing && this.#findBaseline(tick, age) !== null;
  }

  /** It ends any healing, even if that takes the ghost back. [net.heal] */
  takeWhole(state: State): void {
    if (this.mismatch !== null) this.#report(this.mismatch, state);
    this.mismatch = null;
    this.#wholeTick = state.tick;
    this.#baselines.clear();
    this.#oldBaseline = null;
    this.#adopt({ state, effects: [] }, null);
    this.#checkEarlyHash();
  }

  /** For a snapshot that is not whole. [net.assembly] */
  takeChanges(tick: number, age: number, content: Uint8Array): void {
    const baseline = this.#findBaseline(tick, age);
    const read = attempt(() => readUnverified(baseline, tick, content, this.#revision));
    if (read === undefined || !this.#fitsGame(read.snapshot)) this.#noteMismatch(tick);
    else if (hashState(read.snapshot.state) === read.hash) this.#adopt(read.snapshot, baseline);
    else this.#noteMismatch(tick, read.snapshot.state);
  }

  /** [net.confirm] */
  takeFrames({ base, count, bytes }: Packet<"frames">): void {
    const before = this.#ghostHistory.stateAt(expand(base, this.tick));
    if (!this.#takesFrames() || before === undefined) return;
    const known = ticksBetween(before.tick, this.tick);
    if (known >= count) return;

    const { layout } = this.predictor.ghost;
    const frames = attempt(() => readFrames(layout, before.players, count, bytes, this.#revision));
    if (frames === undefined) this.#noteMismatch(addTicks(this.tick, 1));
    for (const frame of frames?.slice(known) ?? []) {
      if (this.mismatch === null) this.#confirm(frame);
    }
  }

  /** [net.confirm] */
  takeHash(packet: Packet<"hash">): void {
    if (!this.#takesFrames() || packet.tick % HASH_INTERVAL !== 0) return;
    if (isAfter(packet.tick, this.tick)) this.#earlyHash = packet;
    else this.#compare(packet);
  }

  /** The ghost never reached a tick whose frame or snapshot could not be read. [net.report] */
  #report(mismatch: number, witness: State): void {
    const { game, state } = this.predictor.ghost;
    // No frames lead to what a snapshot gave, so that replay begins there.
    const ghostHistory =
      this.#misread === null ? this.#ghostHistory : new GhostHistory(this.#misread);
    const own = ghostHistory.stateAt(mismatch) ?? state;
    this.onReport?.(writeReplay(game.schema, ghostHistory.replayUpTo(own.tick), { own, witness }));
  }

  /** [net.confirm] */
  #takesFrames(): boolean {
    return this.replication === "inputs" && this.mismatch === null;
  }

  /** [net.assembly] */
  #findBaseline(tick: number, age: number): State | null {
    const wanted = addTicks(tick, -age);
    if (this.#oldBaseline?.tick === wanted) return this.#oldBaseline;
    return this.#baselines.find(wanted) ?? null;
  }

  /** [net.assembly] */
  #fitsGame({ state, effects }: Snapshot): boolean {
    const { schema } = this.predictor.ghost.game;
    return (
      fits(state, schema) && effects.every(({ effect }) => effect.kind < schema.effects.length)
    );
  }

  /** [net.assembly] */
  #adopt({ state, effects }: Snapshot, baseline: State | null): void {
    this.predictor.replaceGhost(state, effects);
    this.#baselines.keep(state);
    if (baseline !== null && this.#baselines.find(baseline.tick) === undefined) {
      this.#oldBaseline = baseline;
    }
    this.#ghostHistory = new GhostHistory(state);
  }

  /** [net.confirm] */
  #confirm(frame: Frame): void {
    this.predictor.confirmFrame(addTicks(this.tick, 1), frame);
    this.#ghostHistory.extend(frame, this.predictor.ghost.snapshot());
    this.#checkEarlyHash();
  }

  /** [net.confirm] */
  #checkEarlyHash(): void {
    const early = this.#earlyHash;
    if (early === null || isAfter(early.tick, this.tick)) return;
    this.#earlyHash = null;
    this.#compare(early);
  }

  /** [net.confirm] */
  #compare({ tick, hash }: Packet<"hash">): void {
    const state = this.#ghostHistory.stateAt(tick);
    const isStale = !isAfter(tick, this.#wholeTick) || ticksBetween(tick, this.tick) >= TRAIL_TICKS;
    if (state === undefined || isStale) return;
    if (hashState(state) === hash) this.#ghostHistory.verifiedTick = tick;
    else this.#noteMismatch(tick);
  }

  /** [net.heal] */
  #noteMismatch(tick: number, misread: State | null = null): void {
    this.desyncs += 1;
    this.mismatch = tick;
    this.#misread = misread;
    this.#earlyHash = null;
  }
}
