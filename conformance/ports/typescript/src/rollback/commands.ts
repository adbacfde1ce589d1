/** [rollback.commands] */

import { ensure, fail } from "../errors.js";
import { putSorted } from "../lists.js";
import { findBody } from "../physics/world.js";
import { applyWorldCommand } from "../world/commands.js";
import { findPlayer, type Player, type State } from "../world/state.js";
import { spawnBodies } from "./blueprints.js";
import type { BlueprintSpawn, Command } from "./frame.js";
import type { Match } from "./match.js";
import type { Blueprint } from "./schema.js";
import { initialise, setVariable } from "./variables.js";

/** It throws the error of a refusal, and then has changed nothing. */
export function applyCommand(match: Match, command: Command): void {
  switch (command.kind) {
    case "spawn_blueprint":
      spawnBlueprint(match, command);
      break;
    case "set_variable":
      setVariable(match, command.variable, command.holder, command.value);
      break;
    case "game":
      runGameCommand(match, command.command, command.args);
      break;
    default:
      applyWorldCommand(match.state, command);
  }
}

/** Spawns each blueprint that is for this moment, just as it is declared. */
export function spawnDeclared(match: Match, moment: Blueprint["when"], owner: number): void {
  match.game.schema.blueprints.forEach(({ when, body: { position, angle, velocity } }, index) => {
    if (when !== moment) return;
    match.give({ kind: "spawn_blueprint", blueprint: index + 1, owner, position, angle, velocity });
  });
}

export function putPlayer(state: State, player: Player): void {
  putSorted(state.players, ({ seat }) => seat - player.seat, player);
}

function spawnBlueprint(match: Match, request: BlueprintSpawn): void {
  const { state, game } = match;
  const { blueprint, owner } = request;
  const { when } = game.schema.blueprints[blueprint - 1] ?? fail("undeclared");
  const player = findPlayer(state, owner);
  ensure(owner === 0 || player !== undefined, "no_such_player");

  const [id, ...parts] = spawnBodies(state, game.schema.blueprints, request);
  for (const holder of [id, ...parts]) initialise(match, "body", holder);
  if (when === "per_player" && player !== undefined && findBody(state, player.body) === undefined) {
    putPlayer(state, { ...player, body: id });
  }
}

function runGameCommand(match: Match, command: number, args: readonly number[]): void {
  const { schema, rules } = match.game;
  const declared = schema.commands[command] ?? fail("undeclared");
  ensure(args.length === declared.arguments, "out_of_range");
  rules.command?.(match, command, args);
}
