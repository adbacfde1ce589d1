import { itemAt, pushBounded } from "../../lists.js";
import { atTick, type Effect, type TickEffect } from "../../rollback/effect.js";
import type { Frame } from "../../rollback/frame.js";
import type { SeatInput } from "../../rollback/input.js";
import type { Match } from "../../rollback/match.js";
import type { Layout } from "../../rollback/schema.js";
import { StateRegistry } from "../../rollback/state-registry.js";
import { ticksBetween } from "../../rollback/ticks.js";
import { MAX_SNAPSHOT_EFFECTS } from "../../wire/snapshot.js";
import type { State } from "../../world/state.js";
import { HASH_INTERVAL } from "../limits.js";

interface Entry {
  /** Each player's input before the tick. [wire.frames] */
  readonly held: readonly SeatInput[];
  readonly frame: Frame;
  readonly effects: readonly TickEffect[];
}

export interface FrameRun {
  readonly held: readonly SeatInput[];
  readonly frames: readonly Frame[];
}

/** [tuning.server] */
const KEPT_SECONDS = 60;
const KEPT_HASHED_STATES = 8;

/** The server's recent past, from which every peer is fed. */
export class ServerHistory {
  readonly layout: Layout;
  /** The older of the game's and the world's. Frames drop what it lacks. [shapes.commands] */
  readonly revision: number;
  /** A snapshot of the latest tick. */
  state: State;
  /** The states whose hashes have been sent, in case a client disagrees. [net.resync] */
  readonly hashedStates = new StateRegistry(KEPT_HASHED_STATES);
  /** One for each tick, up to the latest. */
  readonly #entries: Entry[] = [];

  constructor(match: Match) {
    this.layout = match.layout;
    this.revision = Math.min(match.game.schema.settings.solver, match.state.settings.solver);
    this.state = match.snapshot();
  }

  /** For the tick that the match has just run. [net.frames] [net.state] */
  record(match: Match, frame: Frame): void {
    const { tick } = match.state;
    const entry = { held: this.state.players, frame, effects: atTick(tick, match.effects) };
    pushBounded(this.#entries, entry, KEPT_SECONDS * this.layout.tickRate);
    this.state = match.snapshot();
    if (tick % HASH_INTERVAL === 0) this.hashedStates.keep(this.state);
  }

  /** For a tick before the latest. Null if they are no longer kept. [net.frames] */
  framesAfter(tick: number, most: number): FrameRun | null {
    const first = this.#entries.length - ticksBetween(tick, this.state.tick);
    if (first < 0) return null;
    const frames = this.#entries.slice(first, first + most).map(({ frame }) => frame);
    return { held: itemAt(this.#entries, first).held, frames };
  }

  /** For a tick before the latest: as many as a snapshot takes, of the last second. [net.state] */
  effectsAfter(tick: number, isShown: (effect: Effect) => boolean): TickEffect[] {
    const ticks = Math.min(ticksBetween(tick, this.state.tick), this.layout.tickRate);
    const recent = this.#entries.slice(-ticks).flatMap(({ effects }) => effects);
    return recent.filter(({ effect }) => isShown(effect)).slice(-MAX_SNAPSHOT_EFFECTS);
  }
}
