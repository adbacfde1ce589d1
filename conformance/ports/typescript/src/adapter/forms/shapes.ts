/** The JSON of colliders, joints and characters. [shapes.revision] */

import {
  DEFAULT_CHARACTER,
  DEFAULT_CHARACTER_SETTINGS,
  NO_SURFACE,
  type Character,
  type CharacterSettings,
  type Surface,
} from "../../physics/character/character.js";
import {
  DEFAULT_COLLIDER,
  DEFAULT_OUTLINE,
  OUTLINE_KINDS,
  type Collider,
  type Outline,
} from "../../physics/colliders/collider.js";
import type { Geometry } from "../../physics/colliders/geometry.js";
import {
  DEFAULT_JOINT,
  JOINT_KINDS,
  type CachedJoint,
  type Joint,
  type JointImpulses,
  type PerRow,
} from "../../physics/joints/joint.js";
import type { Explosion } from "../../world/explosion.js";
import { boolean, integer, list, nullable, oneOf, record, via, wideInteger } from "../json.js";
import { vector } from "./vector.js";

const outline = record<Outline>(
  { kind: oneOf(OUTLINE_KINDS), half: vector, points: list(vector) },
  DEFAULT_OUTLINE,
);

export const collider = record<Collider>(
  {
    outline,
    offset: vector,
    angle: integer,
    rounding: integer,
    density: integer,
    restitution: nullable(integer),
    friction: nullable(integer),
    layer: nullable(integer),
    mask: nullable(integer),
    sensor: boolean,
    oneWay: boolean,
    surfaceSpeed: integer,
    rollingResistance: integer,
  },
  DEFAULT_COLLIDER,
);

export const colliders = list(collider);
export const geometry = record<Geometry>({ number: integer, kept: boolean, colliders });

export const joint = record<Joint>(
  {
    id: integer,
    kind: oneOf(JOINT_KINDS),
    a: integer,
    b: integer,
    collide: boolean,
    anchorA: vector,
    anchorB: vector,
    axis: vector,
    reference: integer,
    limited: boolean,
    lower: integer,
    upper: integer,
    rest: integer,
    springHz: integer,
    dampingRatio: integer,
    motorSpeed: integer,
    motorVelocity: vector,
    motorForce: wideInteger,
    motorTorque: wideInteger,
    breakForce: wideInteger,
    breakTorque: wideInteger,
  },
  DEFAULT_JOINT,
);

/** Zeros at the end are left out. [joints.cache] */
const perRow = via(
  list(integer),
  ([first = 0, second = 0, third = 0]): Readonly<PerRow> => [first, second, third],
  (rows) => rows.slice(0, rows.findLastIndex(Boolean) + 1),
);

export const jointImpulses = record<JointImpulses>({
  rows: perRow,
  spring: integer,
  motor: integer,
});
export const cachedJoint = record<CachedJoint>({
  key: record({ b: integer, joint: integer }),
  impulses: jointImpulses,
});

export const explosion = record<Explosion>({
  centre: vector,
  radius: integer,
  impulse: wideInteger,
  edgeImpulse: wideInteger,
  mask: integer,
});

export const characterSettings = record<CharacterSettings>(
  {
    up: vector,
    maxSlope: integer,
    snapLength: integer,
    stepHeight: integer,
    pushForce: wideInteger,
  },
  DEFAULT_CHARACTER_SETTINGS,
);

const surface = record<Surface>({ body: integer, collider: integer, normal: vector }, NO_SURFACE);

export const character = record<Character>(
  {
    body: integer,
    floor: surface,
    wall: surface,
    ceiling: surface,
    floorVelocity: vector,
    settings: characterSettings,
  },
  DEFAULT_CHARACTER,
);
