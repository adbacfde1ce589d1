import { ensure } from "../errors.js";
import { sameNumbers } from "../lists.js";
import { encodeState } from "../world/encoding.js";
import type { State } from "../world/state.js";
import { atTick, type TickEffect } from "./effect.js";
import { EMPTY_FRAME, type Frame } from "./frame.js";
import { fits, type Game } from "./game.js";
import type { TickInput } from "./input.js";
import { PendingEffects, type Notice } from "./pending-effects.js";
import { Match } from "./match.js";
import { OwnInputs } from "./own-inputs.js";
import { Sampler } from "./sampler.js";
import { layoutOf } from "./schema.js";
import { StateRegistry } from "./state-registry.js";
import { addTicks, isAfter, ticksBetween } from "./ticks.js";

export interface PredictionOptions {
  /** 0 for a spectator. */
  readonly seat: number;
  /** How many ticks after it is sampled an input acts. */
  readonly inputDelay: number;
  /** How many ticks the prediction may run ahead of the ghost. */
  readonly history: number;
  readonly effectSlack: number;
}

export const DEFAULT_PREDICTION: PredictionOptions = {
  seat: 0,
  inputDelay: 0,
  history: 120,
  effectSlack: 6,
};

/** It runs ahead of the server, and is corrected by it. [rollback.predict] */
export class Predictor {
  /** The latest state that the server has confirmed. */
  readonly ghost: Match;
  readonly predicted: Match;
  inputDelay: number;

  readonly #ledger: PendingEffects;
  readonly #snapshots: StateRegistry;
  readonly #inputs = new OwnInputs();
  /** The ghost's tick, unless healing has taken the ghost back. [net.heal] */
  #settledTick: number;
  /** Whether the ghost has changed since it was last compared with the prediction. */
  #hasNews = false;

  constructor(
    game: Game,
    state: State,
    private readonly options: PredictionOptions,
    readonly sampler = new Sampler(layoutOf(game.schema)),
  ) {
    this.ghost = new Match(game, state);
    this.predicted = new Match(game, state);
    this.inputDelay = options.inputDelay;
    this.#ledger = new PendingEffects(options.effectSlack);
    this.#snapshots = new StateRegistry(options.history + 1);
    this.#snapshots.keep(this.predicted.snapshot());
    this.#settledTick = state.tick;
  }

  /** The predicted tick. */
  get tick(): number {
    return this.predicted.state.tick;
  }

  /** How many more ticks it may predict before it stalls. */
  get headroom(): number {
    return this.options.history - ticksBetween(this.ghost.state.tick, this.tick);
  }

  /** The notices since the last call. [rollback.effects-once] */
  takeNotices(): Notice[] {
    return this.#ledger.takeNotices();
  }

  /** Predicts the next tick unless it is stalled, and gives the samples that it took. */
  advance(): { depth: number | null; inputs: TickInput[] } {
    const depth = this.reconcile();
    if (this.headroom <= 0) return { depth, inputs: [] };
    const inputs = this.#takeSamples();
    this.#predict();
    return { depth, inputs };
  }

  /** Predicts ticks without sampling for them, to gain a lead. [net.lead] */
  skip(count: number): void {
    for (let done = 0; done < count && this.headroom > 0; done++) this.#predict();
  }

  /** [rollback.confirm] */
  confirmFrame(tick: number, frame: Frame): void {
    ensure(tick === addTicks(this.ghost.state.tick, 1), "wrong_tick");
    this.ghost.step(frame);
    this.#settle(atTick(tick, this.ghost.effects));
  }

  /** [rollback.confirm] */
  confirmState(state: State, effects: readonly TickEffect[]): void {
    ensure(!isAfter(this.ghost.state.tick, state.tick), "wrong_tick");
    this.replaceGhost(state, effects);
  }

  /** As `confirmState`, but the state may be before the ghost. [net.heal] */
  replaceGhost(state: State, effects: readonly TickEffect[]): void {
    ensure(fits(state, this.ghost.game.schema), "other_game");
    this.ghost.restore(state);
    this.#settle(effects);
  }

  /** It gives how many ticks it predicted again, or null if it was right. [rollback.reconcile] */
  reconcile(): number | null {
    const mustRollBack = this.#hasNews && !this.#foresawGhost();
    this.#hasNews = false;
    if (!mustRollBack) return null;

    const depth = Math.max(ticksBetween(this.ghost.state.tick, this.tick), 0);
    this.predicted.restore(this.ghost.state);
    this.#snapshots.keep(this.predicted.snapshot());
    this.#ledger.unclaim();
    for (let done = 0; done < depth; done++) this.#predict();
    return depth;
  }

  #foresawGhost(): boolean {
    const { state } = this.ghost;
    const snapshot = this.#snapshots.find(state.tick);
    return snapshot !== undefined && sameNumbers(encodeState(snapshot), encodeState(state));
  }

  #settle(effects: readonly TickEffect[]): void {
    const confirmed = this.ghost.state.tick;
    const isNew = ({ tick }: TickEffect): boolean =>
      isAfter(tick, this.#settledTick) && !isAfter(tick, confirmed);
    this.#ledger.settle(effects.filter(isNew), confirmed);
    if (isAfter(confirmed, this.#settledTick)) this.#settledTick = confirmed;
    this.#inputs.trim(confirmed);
    this.#hasNews = true;
  }

  #takeSamples(): TickInput[] {
    const samples: TickInput[] = [];
    for (let ahead = 1; ahead <= 1 + this.inputDelay; ahead++) {
      const tick = addTicks(this.tick, ahead);
      if (this.#inputs.has(tick)) continue;
      const sample = { tick, input: this.sampler.sample() };
      this.#inputs.add(sample);
      samples.push(sample);
    }
    this.#inputs.trim(this.ghost.state.tick);
    return samples;
  }

  /** The frame has only this seat's input, so every other player repeats its last. */
  #predict(): void {
    const tick = addTicks(this.tick, 1);
    const inputs = [{ seat: this.options.seat, input: this.#inputs.at(tick) }];
    this.predicted.step({ ...EMPTY_FRAME, inputs });
    this.#snapshots.keep(this.predicted.snapshot());
    if (isAfter(tick, this.#settledTick)) this.#ledger.sight(atTick(tick, this.predicted.effects));
  }
}
