/** Variables. One that is 0 has no record, so a state has one encoding. [rollback.state] */

import { ensure, fail, type ErrorName } from "../errors.js";
import { findSorted, putSorted, removeSorted, type Probe } from "../lists.js";
import {
  compareValues,
  holderExists,
  type Scope,
  type State,
  type Value,
  type ValueKey,
} from "../world/state.js";
import type { Match } from "./match.js";

const MISSING_HOLDER: Record<Scope, ErrorName> = {
  world: "out_of_range",
  player: "no_such_player",
  body: "no_such_body",
};

export function getVariable(match: Match, variable: number, holder: number): number {
  return readValue(match.state, keyOf(match, variable, holder));
}

export function readValue(state: State, key: ValueKey): number {
  return findSorted(state.values, probeFor(key))?.value ?? 0;
}

/** [rollback.commands] */
export function setVariable(match: Match, variable: number, holder: number, value: number): void {
  const { state } = match;
  const key = keyOf(match, variable, holder);
  ensure(holderExists(state, key.scope, holder), MISSING_HOLDER[key.scope]);
  if (value === 0) removeSorted(state.values, probeFor(key));
  else putSorted(state.values, probeFor(key), { ...key, value });
}

export function initialise(match: Match, scope: Scope, holder: number): void {
  match.game.schema.variables.forEach((declared, variable) => {
    if (declared.scope === scope) setVariable(match, variable, holder, declared.initial);
  });
}

function keyOf({ game }: Match, variable: number, holder: number): ValueKey {
  const { scope } = game.schema.variables[variable] ?? fail("undeclared");
  return { scope, holder, variable };
}

function probeFor(key: ValueKey): Probe<Value> {
  return (value) => compareValues(value, key);
}
