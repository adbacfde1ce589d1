import { ensure } from "../errors.js";
import { findSorted } from "../lists.js";
import { seedRandom, type Random } from "../math/random.js";
import { areLegalSettings, type Settings } from "../physics/settings.js";
import { FIRST_BODY_ID } from "../physics/walls.js";
import { findBody, type World } from "../physics/world.js";

/**
 * All that a simulation remembers. [world.state]
 *
 * Its records are never changed, only replaced, so a snapshot need only copy the lists.
 */
export interface State extends World {
  /** How many ticks have run. It wraps. */
  tick: number;
  /** For a game's rules. Physics draws nothing. */
  random: Random;
  nextId: number;
  /** In order of seat. This and `values` stay empty without a game. [rollback.state] */
  players: Player[];
  /** In the order of `compareValues`. A variable that is 0 has no record. */
  values: Value[];
}

export const AXIS_COUNT = 8;

export interface Input {
  /** Bit i is set while button i is down. */
  readonly buttons: number;
  /** Always `AXIS_COUNT` of them. */
  readonly axes: readonly number[];
}

export interface Player {
  /** From 1. */
  readonly seat: number;
  /** The id of its body, which need not exist. */
  readonly body: number;
  readonly input: Input;
  /** The buttons of the tick before. */
  readonly before: number;
}

export const SCOPES = ["world", "player", "body"] as const;
export type Scope = (typeof SCOPES)[number];

export interface ValueKey {
  readonly scope: Scope;
  /** 0 for the world, a seat, or a body's id. */
  readonly holder: number;
  readonly variable: number;
}

export interface Value extends ValueKey {
  readonly value: number;
}

export const MAX_BODIES = 100_000;

/** The seed is a uint64. [world.create] */
export function createState(settings: Settings, seed: bigint): State {
  ensure(areLegalSettings(settings), "out_of_range");
  return {
    tick: 0,
    random: seedRandom(seed),
    nextId: FIRST_BODY_ID,
    settings,
    phase: 0,
    bodies: [],
    contacts: [],
    overlaps: [],
    geometries: [],
    joints: [],
    jointCache: [],
    characters: [],
    players: [],
    values: [],
  };
}

/** [world.restore] */
export function copyState(state: State): State {
  const { bodies, joints, players, values } = state;
  return {
    ...state,
    bodies: [...bodies],
    joints: [...joints],
    players: [...players],
    values: [...values],
  };
}

export function findPlayer(state: State, seat: number): Player | undefined {
  return findSorted(state.players, (player) => player.seat - seat);
}

/** [rollback.state] */
export function compareValues(a: ValueKey, b: ValueKey): number {
  const byScope = SCOPES.indexOf(a.scope) - SCOPES.indexOf(b.scope);
  return byScope || a.holder - b.holder || a.variable - b.variable;
}

/** [rollback.state] */
export function holderExists(state: State, scope: Scope, holder: number): boolean {
  if (scope === "world") return holder === 0;
  return (scope === "player" ? findPlayer(state, holder) : findBody(state, holder)) !== undefined;
}

/** [rollback.state] */
export function forgetValues(state: State, scope: Scope, holder: number): void {
  state.values = state.values.filter((value) => value.scope !== scope || value.holder !== holder);
}

/** For the commands that revision 1 does not have. [shapes.commands] */
export function ensureRevision2({ settings }: State): void {
  ensure(settings.solver > 1, "out_of_range");
}
