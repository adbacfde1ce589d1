/** All that two builds must agree on before they play. [rollback.schema] */

import { xxhash32 } from "../math/hash.js";
import type { Body } from "../physics/body.js";
import { DEFAULT_SETTINGS, type Settings } from "../physics/settings.js";
import {
  encode,
  int16,
  int32,
  oneOf,
  repeated,
  sized,
  struct,
  uint16,
  uint32,
  uint8,
  utf8,
  via,
} from "../world/bytes.js";
import { body, settings } from "../world/codecs.js";
import { joinSections, type EncodedSection } from "../world/encoding.js";
import { SCOPES, type Scope } from "../world/state.js";

/** The version of a schema's encoding. [rollback.schema] */
export const SCHEMA_FORMAT = 1;

const SPAWN_TIMES = ["at_start", "per_player", "by_command"] as const;

export interface Blueprint {
  readonly name: string;
  readonly when: (typeof SPAWN_TIMES)[number];
  readonly body: Body;
}

export interface Variable {
  readonly name: string;
  readonly scope: Scope;
  readonly initial: number;
}

/** Blueprints are numbered from 1, and the other lists from 0. */
export interface Schema {
  readonly name: string;
  readonly version: number;
  readonly maxPlayers: number;
  readonly settings: Settings;
  readonly blueprints: readonly Blueprint[];
  readonly buttons: readonly string[];
  /** An axis runs from -steps to steps. */
  readonly axes: readonly { readonly name: string; readonly steps: number }[];
  readonly variables: readonly Variable[];
  readonly effects: readonly string[];
  readonly commands: readonly { readonly name: string; readonly arguments: number }[];
  /** What a later layer declares, such as a room. It is encoded after the commands. */
  readonly extraSections?: readonly EncodedSection[];
}

/** As much of a schema as it takes to read and write inputs. [wire.packet] */
export interface Layout {
  readonly tickRate: number;
  readonly maxPlayers: number;
  /** How many there are. */
  readonly buttons: number;
  /** The steps of each. */
  readonly axes: readonly number[];
}

/** That of a world with no game. */
export const EMPTY_SCHEMA: Schema = {
  name: "",
  version: 0,
  maxPlayers: 0,
  settings: DEFAULT_SETTINGS,
  blueprints: [],
  buttons: [],
  axes: [],
  variables: [],
  effects: [],
  commands: [],
};

export const name = via(sized(uint8), (bytes) => new TextDecoder().decode(bytes), utf8);
const heading = struct({ format: uint16, name, version: uint32, maxPlayers: uint8, settings });
const names = repeated(name);
const blueprints = repeated(struct({ name, when: oneOf(SPAWN_TIMES), body }));
const axes = repeated(struct({ name, steps: int16 }));
const variables = repeated(struct({ name, scope: oneOf(SCOPES), initial: int32 }));
const commands = repeated(struct({ name, arguments: uint8 }));

export function encodeSchema(schema: Schema): Uint8Array {
  return joinSections([
    { tag: "GAME", content: encode(heading, { ...schema, format: SCHEMA_FORMAT }) },
    { tag: "BLUE", content: encode(blueprints, schema.blueprints) },
    { tag: "BUTN", content: encode(names, schema.buttons) },
    { tag: "AXES", content: encode(axes, schema.axes) },
    { tag: "VARS", content: encode(variables, schema.variables) },
    { tag: "EFCT", content: encode(names, schema.effects) },
    { tag: "CMDS", content: encode(commands, schema.commands) },
    ...(schema.extraSections ?? []),
  ]);
}

export function hashSchema(schema: Schema): number {
  return xxhash32(encodeSchema(schema));
}

export function layoutOf(schema: Schema): Layout {
  return {
    tickRate: schema.settings.tickRate,
    maxPlayers: schema.maxPlayers,
    buttons: schema.buttons.length,
    axes: schema.axes.map(({ steps }) => steps),
  };
}

/** The numbers of what a list declares, by name, for rules to use. */
export function numbered<Name extends string>(
  list: readonly (Name | { readonly name: Name })[],
  first = 0,
): Record<Name, number> {
  const names = list.map((item) => (typeof item === "string" ? item : item.name));
  return Object.fromEntries(names.map((key, index) => [key, first + index])) as Record<
    Name,
    number
  >;
}
