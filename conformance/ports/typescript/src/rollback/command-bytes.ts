/** [rollback.command-bytes] */

import { ensure, fail } from "../errors.js";
import type { Body } from "../physics/body.js";
import type { Load } from "../physics/load.js";
import { LATEST_REVISION } from "../physics/settings.js";
import {
  decode,
  encode,
  int32,
  int64,
  repeated,
  struct,
  uint16,
  uint32,
  uint8,
  variant,
  type Codec,
  type Variants,
} from "../world/bytes.js";
import { bodyIn, settings, vector } from "../world/codecs.js";
import { characterSettings, colliders, explosion, joint } from "../world/shape-codecs.js";
import type { Command } from "./frame.js";

export interface EncodedCommand {
  readonly kind: number;
  readonly data: Uint8Array;
}

type BuiltIn = Exclude<Command, { kind: "game" }>;

/** The kinds from this one to 255 are a game's own commands. */
const FIRST_GAME_KIND = 128;
const MAX_GAME_COMMANDS = 128;
const MAX_DATA_BYTES = 65535;
const MAX_ARGUMENTS = 8;

const load = struct<Load>({
  linear: struct({ x: int64, y: int64 }),
  offset: vector,
  angular: int64,
});

/** In the order of their kinds, from 1. [shapes.commands] [joints.commands] [character.commands] */
function builtIn(body: Codec<Body>): Variants<BuiltIn> {
  const id = uint32;
  return {
    spawn: struct({ body }),
    despawn: struct({ id }),
    set_body: struct({ body }),
    teleport: struct({ id, position: vector, angle: uint32 }),
    set_velocity: struct({ id, velocity: vector, spin: int32 }),
    impulse: struct({ id, load }),
    force: struct({ id, load }),
    configure: struct({ settings }),
    spawn_blueprint: struct({
      blueprint: uint16,
      owner: uint8,
      position: vector,
      angle: uint32,
      velocity: vector,
    }),
    set_variable: struct({ variable: uint16, holder: uint32, value: int32 }),
    spawn_compound: struct({ body, colliders }),
    set_colliders: struct({ id, colliders }),
    drop_through: struct({ id }),
    add_joint: struct({ joint }),
    set_joint: struct({ joint }),
    set_motor_speed: struct({ id, speed: int32 }),
    remove_joint: struct({ id }),
    explode: struct({ explosion }),
    set_character: struct({ id, settings: characterSettings }),
    remove_character: struct({ id }),
  };
}

const BUILT_IN = builtIn(bodyIn(LATEST_REVISION));
const BUILT_IN_REVISION_1 = builtIn(bodyIn(1));
const KINDS = Object.keys(BUILT_IN) as BuiltIn["kind"][];
const LAST_KIND_OF_REVISION_1 = 10;

/** Whether a canonical frame keeps a command. [rollback.frame-bits] [shapes.commands] */
export function isWritable(command: Command, revision: number): boolean {
  if (command.kind === "game") return command.command < MAX_GAME_COMMANDS;
  if (revision === 1) return isInRevision1(command);
  return !("colliders" in command) || encodeCommand(command).data.length <= MAX_DATA_BYTES;
}

function isInRevision1(command: BuiltIn): boolean {
  if (KINDS.indexOf(command.kind) >= LAST_KIND_OF_REVISION_1) return false;
  return !("body" in command) || ["circle", "box"].includes(command.body.shape.kind);
}

export function encodeCommand(command: Command): EncodedCommand {
  if (command.kind === "game") {
    return { kind: FIRST_GAME_KIND + command.command, data: encode(repeated(int32), command.args) };
  }
  const data = encode(variant<BuiltIn>(BUILT_IN, command.kind), command);
  return { kind: KINDS.indexOf(command.kind) + 1, data };
}

/** `revision` is that of the game's solver. */
export function decodeCommand({ kind, data }: EncodedCommand, revision: number): Command {
  if (kind < FIRST_GAME_KIND) {
    ensure(revision > 1 || kind <= LAST_KIND_OF_REVISION_1, "unknown_tag");
    const variants = revision > 1 ? BUILT_IN : BUILT_IN_REVISION_1;
    return decode(variant<BuiltIn>(variants, KINDS[kind - 1] ?? fail("unknown_tag")), data);
  }
  const args = decode(repeated(int32), data);
  ensure(args.length <= MAX_ARGUMENTS, "malformed");
  return { kind: "game", command: kind - FIRST_GAME_KIND, args };
}
