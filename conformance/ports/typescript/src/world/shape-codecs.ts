/** The values that solver revision 2 adds, as bytes. [shapes.values] */

import type { Character, CharacterSettings, Surface } from "../physics/character/character.js";
import { OUTLINE_KINDS, type Collider } from "../physics/colliders/collider.js";
import type { Geometry } from "../physics/colliders/geometry.js";
import { splitColliders } from "../physics/colliders/pieces.js";
import { JOINT_KINDS, type CachedJoint, type Joint, type PerRow } from "../physics/joints/joint.js";
import {
  bool,
  counted,
  int32,
  int64,
  oneOf,
  optional,
  struct,
  uint16,
  uint32,
  via,
  type Codec,
} from "./bytes.js";
import { vector } from "./codecs.js";
import type { Explosion } from "./explosion.js";

/** A uint16 count, and that many items. */
export function longList<T>(item: Codec<T>): Codec<readonly T[]> {
  return counted(item, 65535, uint16);
}

export const colliders = longList(
  struct<Collider>({
    outline: struct({ kind: oneOf(OUTLINE_KINDS), half: vector, points: longList(vector) }),
    offset: vector,
    angle: uint32,
    rounding: int32,
    density: int32,
    restitution: optional(int32),
    friction: optional(int32),
    layer: optional(uint32),
    mask: optional(uint32),
    sensor: bool,
    oneWay: bool,
    surfaceSpeed: int32,
    rollingResistance: int32,
  }),
);

/** Reading them also gives the errors of [shapes.legal]. */
const legalColliders = via(
  colliders,
  (list) => {
    splitColliders(list);
    return list;
  },
  (list) => list,
);

/** A geometry without its number. [shapes.snapshot] */
export const geometryContent = struct({ kept: bool, colliders: legalColliders });

/** [shapes.sections] */
export const geometry = struct<Geometry>({ number: uint16, kept: bool, colliders: legalColliders });

/** [joints.state] */
export const joint = struct<Joint>({
  id: uint32,
  kind: oneOf(JOINT_KINDS),
  a: uint32,
  b: uint32,
  collide: bool,
  anchorA: vector,
  anchorB: vector,
  axis: vector,
  reference: uint32,
  limited: bool,
  lower: int32,
  upper: int32,
  rest: int32,
  springHz: int32,
  dampingRatio: int32,
  motorSpeed: int32,
  motorVelocity: vector,
  motorForce: int64,
  motorTorque: int64,
  breakForce: int64,
  breakTorque: int64,
});

const perRow: Codec<Readonly<PerRow>> = via(
  struct({ first: int32, second: int32, third: int32 }),
  ({ first, second, third }): Readonly<PerRow> => [first, second, third],
  ([first, second, third]) => ({ first, second, third }),
);

/** [joints.state] */
export const cachedJoint = struct<CachedJoint>({
  key: struct({ b: uint32, joint: uint32 }),
  impulses: struct({ rows: perRow, spring: int32, motor: int32 }),
});

/** [joints.explode] */
export const explosion = struct<Explosion>({
  centre: vector,
  radius: int32,
  impulse: int64,
  edgeImpulse: int64,
  mask: uint32,
});

/** [character.settings] */
export const characterSettings = struct<CharacterSettings>({
  up: vector,
  maxSlope: uint32,
  snapLength: int32,
  stepHeight: int32,
  pushForce: int64,
});

const surface = struct<Surface>({ body: uint32, collider: uint16, normal: vector });

/** [character.record] */
export const character = struct<Character>({
  body: uint32,
  floor: surface,
  wall: surface,
  ceiling: surface,
  floorVelocity: vector,
  settings: characterSettings,
});
