import { attempt, ensure } from "../errors.js";
import { clamp, INT32_MAX, INT32_MIN } from "../math/integer.js";
import { drawBetween } from "../math/random.js";
import { ZERO } from "../math/vector.js";
import { isMover, type Body } from "../physics/body.js";
import { stepPhysics } from "../physics/step.js";
import { findBody, type PhysicsEvent } from "../physics/world.js";
import { copyState, createState, findPlayer, type State } from "../world/state.js";
import { applyCommand, spawnDeclared } from "./commands.js";
import type { Effect } from "./effect.js";
import type { Command, Frame } from "./frame.js";
import { fits, type Game } from "./game.js";
import { giveInputs, join, leave } from "./players.js";
import { layoutOf, type Layout } from "./schema.js";
import { addTicks } from "./ticks.js";
import { getVariable, initialise } from "./variables.js";

/** A state under a game's rules, and all that those rules may do with it. */
export class Match {
  readonly layout: Layout;
  state: State;
  /** Of the last tick. */
  events: readonly PhysicsEvent[] = [];
  /** Of the last tick, its commands included. */
  effects: Effect[] = [];

  /** It carries on from a copy of a state, which must fit the game. [rollback.fit] */
  constructor(
    readonly game: Game,
    state: State,
  ) {
    ensure(fits(state, game.schema), "other_game");
    this.layout = layoutOf(game.schema);
    this.state = copyState(state);
  }

  /** The seed is a uint64. [rollback.start] */
  static start(game: Game, seed: bigint): Match {
    const match = new Match(game, createState(game.schema.settings, seed));
    initialise(match, "world", 0);
    spawnDeclared(match, "at_start", 0);
    game.rules.start?.(match);
    match.effects = [];
    return match;
  }

  /** [world.tick] [rollback.tick] [games.match] */
  step(frame: Frame): void {
    const { state, game } = this;
    this.effects = [];
    state.tick = addTicks(state.tick, 1);
    for (const seat of frame.leaves) leave(this, seat);
    for (const seat of frame.joins) join(this, seat);
    giveInputs(this, frame.inputs);
    game.rules.beforePhysics?.(this);
    this.events = stepPhysics(state);
    game.rules.afterPhysics?.(this, this.events);
    for (const command of frame.commands) this.give(command);
  }

  /** [world.restore] */
  snapshot(): State {
    return copyState(this.state);
  }

  /** [world.restore] */
  restore(snapshot: State): void {
    this.state = copyState(snapshot);
  }

  /** Carries out a command, or passes over one that is refused, and says which. [world.refusal] */
  give(command: Command): boolean {
    const carryOut = (): true => {
      applyCommand(this, command);
      return true;
    };
    return attempt(carryOut) ?? false;
  }

  /** A player's body, if both exist. */
  bodyOf(seat: number): Body | undefined {
    const player = findPlayer(this.state, seat);
    return player === undefined ? undefined : findBody(this.state, player.body);
  }

  /** The movers that were spawned from a blueprint, in id order. */
  moversOf(blueprint: number): Body[] {
    return this.state.bodies.filter((body) => body.blueprint === blueprint && isMover(body));
  }

  /** The holder is a seat or a body's id, and is left out for the world. [rollback.state] */
  get(variable: number, holder = 0): number {
    return getVariable(this, variable, holder);
  }

  /** [rollback.state] */
  set(variable: number, value: number, holder = 0): void {
    this.give({ kind: "set_variable", variable, holder, value });
  }

  /** The sum is clamped to an int32. [rollback.state] */
  add(variable: number, amount: number, holder = 0): void {
    this.set(variable, clamp(this.get(variable, holder) + amount, INT32_MIN, INT32_MAX), holder);
  }

  /** From the state's generator, with both ends included. [math.random-between] */
  draw(low: number, high: number): number {
    const { value, random } = drawBetween(this.state.random, low, high);
    this.state.random = random;
    return value;
  }

  /** Fields that are not given are 0. [rollback.effect] */
  emit(kind: number, fields: Partial<Omit<Effect, "kind">> = {}): void {
    this.effects.push({ kind, key: 0, position: ZERO, strength: 0, ...fields });
  }
}
