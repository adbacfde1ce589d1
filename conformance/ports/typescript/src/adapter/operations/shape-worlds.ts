/** The operations of the layer `shapes` that open a world or a match. */

import { LATEST_REVISION, type Settings } from "../../physics/settings.js";
import { applyCommand } from "../../rollback/commands.js";
import { readFrames, writeFrames } from "../../rollback/frame-bits.js";
import { NO_GAME, type Game } from "../../rollback/game.js";
import { Match } from "../../rollback/match.js";
import {
  EMPTY_SCHEMA,
  hashSchema,
  NO_EXTRAS,
  SPAWN_TIMES,
  type Blueprint,
} from "../../rollback/schema.js";
import { hashState } from "../../world/encoding.js";
import { createState } from "../../world/state.js";
import { revisedGame } from "../catalogue.js";
import { body, settings, vector } from "../forms/physics.js";
import { command, frame, stateIn } from "../forms/rollback.js";
import { characterSettings, colliders, joint } from "../forms/shapes.js";
import { bytes, decimal, hash, integer, list, nullable, oneOf, record, string } from "../json.js";
import { operation, type Handles, type Operations } from "../operation.js";
import { open, type Session } from "./matches.js";

const blueprint = record<Required<Blueprint>>(
  {
    name: string,
    when: oneOf(SPAWN_TIMES),
    body,
    colliders,
    character: nullable(characterSettings),
    parts: list(record({ blueprint: integer, offset: vector, angle: integer })),
    joints: list(joint),
  },
  NO_EXTRAS,
);

export function shapeWorldOperations(sessions: Handles<Session>): Operations {
  return {
    "shapes.create": operation(
      [string, settings, decimal, list(command)],
      hash,
      (handle, chosen, seed, commands) => {
        const match = new Match(NO_GAME, createState(chosen, seed));
        for (const given of commands) applyCommand(match, given);
        return open(sessions, handle, NO_GAME, match.state);
      },
    ),
    "shapes.load": operation([string, stateIn(LATEST_REVISION)], hash, (handle, loaded) =>
      open(sessions, handle, NO_GAME, loaded),
    ),
    "shapes.start": operation([string, revisedGame, decimal], hash, (handle, chosen, seed) =>
      open(sessions, handle, chosen, Match.start(chosen, seed).state),
    ),
    "shapes.blueprints": operation(
      [settings, list(blueprint), list(frame)],
      record({ schema: hash, hashes: list(hash), frames: bytes }),
      (chosen, blueprints, frames) => {
        const match = Match.start(gameOf(chosen, blueprints), 0n);
        const hashes = [hashState(match.state)];
        const written = writeFrames(match.layout, [], frames, chosen.solver);
        for (const next of readFrames(match.layout, [], frames.length, written, chosen.solver)) {
          match.step(next);
          hashes.push(hashState(match.state));
        }
        return { schema: hashSchema(match.game.schema), hashes, frames: written };
      },
    ),
  };
}

/** [shapes.blueprints] */
function gameOf(chosen: Settings, blueprints: readonly Blueprint[]): Game {
  return {
    schema: {
      ...EMPTY_SCHEMA,
      name: "blueprints",
      version: 1,
      maxPlayers: 4,
      settings: chosen,
      blueprints,
      variables: [{ name: "mark", scope: "body", initial: 7 }],
    },
    rules: {},
  };
}
