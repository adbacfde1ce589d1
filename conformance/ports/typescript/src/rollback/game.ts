import type { PhysicsEvent } from "../physics/world.js";
import type { State } from "../world/state.js";
import { cleanButtons, cleanInput, sameInput } from "./input.js";
import type { Match } from "./match.js";
import { EMPTY_SCHEMA, layoutOf, type Schema } from "./schema.js";

/** They run on every machine, so must read nothing but the match. [rollback.tick] */
export interface Rules {
  start?(match: Match): void;
  joined?(match: Match, seat: number): void;
  leaving?(match: Match, seat: number): void;
  beforePhysics?(match: Match): void;
  afterPhysics?(match: Match, events: readonly PhysicsEvent[]): void;
  /** There are as many arguments as the schema declares. */
  command?(match: Match, command: number, args: readonly number[]): void;
}

export interface Game {
  readonly schema: Schema;
  readonly rules: Rules;
}

/** A bare world is a match of this. */
export const NO_GAME: Game = { schema: EMPTY_SCHEMA, rules: {} };

/** [rollback.fit] */
export function fits(state: State, schema: Schema): boolean {
  const layout = layoutOf(schema);
  return (
    (schema === EMPTY_SCHEMA || state.settings.tickRate === layout.tickRate) &&
    state.players.every(
      ({ seat, input, before }) =>
        seat <= layout.maxPlayers &&
        sameInput(input, cleanInput(layout, input)) &&
        before === cleanButtons(layout, before),
    ) &&
    state.values.every(({ variable, scope }) => schema.variables[variable]?.scope === scope)
  );
}
