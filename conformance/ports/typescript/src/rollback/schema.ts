/** All that two builds must agree on before they play. [rollback.schema] */

import { xxhash32 } from "../math/hash.js";
import type { Vector } from "../math/vector.js";
import type { Body } from "../physics/body.js";
import type { CharacterSettings } from "../physics/character/character.js";
import type { Collider } from "../physics/colliders/collider.js";
import type { Joint } from "../physics/joints/joint.js";
import { DEFAULT_SETTINGS, type Settings } from "../physics/settings.js";
import {
  encode,
  int16,
  int32,
  oneOf,
  optional,
  repeated,
  sized,
  struct,
  uint16,
  uint32,
  uint8,
  utf8,
  via,
} from "../world/bytes.js";
import { body, settings, vector } from "../world/codecs.js";
import { joinSections, type EncodedSection } from "../world/encoding.js";
import { characterSettings, colliders, joint, longList } from "../world/shape-codecs.js";
import { SCOPES, type Scope } from "../world/state.js";

/** The version of a schema's encoding. [rollback.schema] */
export const SCHEMA_FORMAT = 1;

export const SPAWN_TIMES = ["at_start", "per_player", "by_command"] as const;

/** A further body that a blueprint spawns, placed in the axes of its first. [shapes.blueprints] */
export interface BlueprintPart {
  readonly blueprint: number;
  readonly offset: Vector;
  readonly angle: number;
}

/** A game that uses any of these needs revision 2. [shapes.blueprints] */
export interface BlueprintExtras {
  /** If there are any, they replace the body's shape. */
  readonly colliders: readonly Collider[];
  readonly character: CharacterSettings | null;
  readonly parts: readonly BlueprintPart[];
  /** Their `a` and `b` are 0 for the blueprint's own body, and count the parts from 1. */
  readonly joints: readonly Joint[];
}

export const NO_EXTRAS: BlueprintExtras = { colliders: [], character: null, parts: [], joints: [] };

export interface Blueprint extends Partial<BlueprintExtras> {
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

const parts = longList(struct<BlueprintPart>({ blueprint: uint16, offset: vector, angle: uint32 }));
const extras = repeated(
  struct({
    number: uint16,
    colliders,
    character: optional(characterSettings),
    parts,
    joints: longList(joint),
  }),
);

export function hasExtras(blueprint: BlueprintExtras): boolean {
  const lists = [blueprint.colliders, blueprint.parts, blueprint.joints];
  return blueprint.character !== null || lists.some((list) => list.length > 0);
}

/** [rollback.schema] [shapes.blueprints] */
export function encodeSchema(schema: Schema): Uint8Array {
  const game = { ...schema, format: SCHEMA_FORMAT, settings: { ...schema.settings, solver: 1 } };
  const extended = schema.blueprints
    .map((blueprint, index) => ({ ...NO_EXTRAS, ...blueprint, number: index + 1 }))
    .filter(hasExtras);
  return joinSections([
    { tag: "GAME", content: encode(heading, game) },
    { tag: "BLUE", content: encode(blueprints, schema.blueprints) },
    { tag: "BUTN", content: encode(names, schema.buttons) },
    { tag: "AXES", content: encode(axes, schema.axes) },
    { tag: "VARS", content: encode(variables, schema.variables) },
    { tag: "EFCT", content: encode(names, schema.effects) },
    { tag: "CMDS", content: encode(commands, schema.commands) },
    ...(schema.extraSections ?? []),
    { tag: "BLUX", content: encode(extras, extended) },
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
