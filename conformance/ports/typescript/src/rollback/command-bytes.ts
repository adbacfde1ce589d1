/** [rollback.command-bytes] */

import { ensure, fail } from "../errors.js";
import type { Load } from "../physics/load.js";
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
  type Variants,
} from "../world/bytes.js";
import { body, settings, vector } from "../world/codecs.js";
import type { Command } from "./frame.js";

export interface EncodedCommand {
  readonly kind: number;
  readonly data: Uint8Array;
}

type BuiltIn = Exclude<Command, { kind: "game" }>;

/** The kinds from this one to 255 are a game's own commands. */
const FIRST_GAME_KIND = 128;
export const MAX_GAME_COMMANDS = 128;
const MAX_ARGUMENTS = 8;

const load = struct<Load>({
  linear: struct({ x: int64, y: int64 }),
  offset: vector,
  angular: int64,
});

/** In the order of their kinds, from 1. */
const BUILT_IN: Variants<BuiltIn> = {
  spawn: struct({ body }),
  despawn: struct({ id: uint32 }),
  set_body: struct({ body }),
  teleport: struct({ id: uint32, position: vector, angle: uint32 }),
  set_velocity: struct({ id: uint32, velocity: vector, spin: int32 }),
  impulse: struct({ id: uint32, load }),
  force: struct({ id: uint32, load }),
  configure: struct({ settings }),
  spawn_blueprint: struct({
    blueprint: uint16,
    owner: uint8,
    position: vector,
    angle: uint32,
    velocity: vector,
  }),
  set_variable: struct({ variable: uint16, holder: uint32, value: int32 }),
};

const KINDS = Object.keys(BUILT_IN) as BuiltIn["kind"][];

export function encodeCommand(command: Command): EncodedCommand {
  if (command.kind === "game") {
    return { kind: FIRST_GAME_KIND + command.command, data: encode(repeated(int32), command.args) };
  }
  const data = encode(variant<BuiltIn>(BUILT_IN, command.kind), command);
  return { kind: KINDS.indexOf(command.kind) + 1, data };
}

export function decodeCommand({ kind, data }: EncodedCommand): Command {
  if (kind < FIRST_GAME_KIND) {
    return decode(variant<BuiltIn>(BUILT_IN, KINDS[kind - 1] ?? fail("unknown_tag")), data);
  }
  const args = decode(repeated(int32), data);
  ensure(args.length <= MAX_ARGUMENTS, "malformed");
  return { kind: "game", command: kind - FIRST_GAME_KIND, args };
}
