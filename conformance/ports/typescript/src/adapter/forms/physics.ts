/** The JSON of the physics layer's values. */

import { ensure } from "../../errors.js";
import { itemAt } from "../../lists.js";
import { vector as makeVector } from "../../math/vector.js";
import { BODY_TYPES, DEFAULT_BODY, type Body } from "../../physics/body.js";
import { splitColliders } from "../../physics/colliders/pieces.js";
import { NO_PATH, type Figure, type Path } from "../../physics/geometry/figure.js";
import type { Manifold } from "../../physics/geometry/manifold.js";
import type { Load, WideVector } from "../../physics/load.js";
import type { QueryFigure } from "../../physics/queries.js";
import { DEFAULT_SETTINGS, type Settings } from "../../physics/settings.js";
import { circle, compound, type PlainShape, type Shape } from "../../physics/shape.js";
import type { Motion } from "../../physics/tick/motion.js";
import type { Row, Rows } from "../../physics/tick/rows.js";
import {
  EVENT_KINDS,
  FIRST_PIECES,
  type CachedContact,
  type Pair,
  type PhysicsEvent,
  type World,
} from "../../physics/world.js";
import {
  boolean,
  integer,
  list,
  object,
  oneOf,
  record,
  via,
  wideInteger,
  type Form,
} from "../json.js";
import { cachedJoint, character, collider, geometry, joint } from "./shapes.js";
import { vector } from "./vector.js";

export { vector };

const plainShape: Form<PlainShape> = {
  read(json) {
    const given = object.read(json);
    ensure(!("compound" in given), "out_of_range");
    if ("circle" in given) return circle(integer.read(given.circle));
    const kind = "box" in given ? "box" : "capsule";
    return { kind, half: vector.read(given[kind]) };
  },
  write: ({ kind, half }) => ({ [kind]: kind === "circle" ? half.x : vector.write(half) }),
};

const shape: Form<Shape> = {
  read(json) {
    const given = object.read(json);
    return "compound" in given ? compound(integer.read(given.compound)) : plainShape.read(json);
  },
  write: (value) =>
    value.kind === "compound" ? { compound: value.number } : plainShape.write(value),
};

export const body = record<Body>(
  {
    id: integer,
    type: oneOf(BODY_TYPES),
    shape,
    position: vector,
    angle: integer,
    velocity: vector,
    spin: integer,
    mass: integer,
    restitution: integer,
    friction: integer,
    drag: integer,
    angularDrag: integer,
    gravityScale: integer,
    maxSpeed: integer,
    layer: integer,
    mask: integer,
    sensor: boolean,
    lockRotation: boolean,
    acceleration: vector,
    rimAcceleration: integer,
    owner: integer,
    blueprint: integer,
    asleep: boolean,
    idle: integer,
  },
  DEFAULT_BODY,
);

/** The fields of a body's motion record. */
export const motionFields = {
  id: integer,
  position: vector,
  angle: integer,
  velocity: vector,
  spin: integer,
  acceleration: vector,
  rimAcceleration: integer,
};

export const settings = record<Settings>(
  {
    solver: integer,
    tickRate: integer,
    gravity: vector,
    size: vector,
    wallRestitution: integer,
    wallFriction: integer,
    bounceThreshold: integer,
    sleepSpeed: integer,
  },
  DEFAULT_SETTINGS,
);

const wideVector: Form<WideVector> = via(
  vector,
  ({ x, y }) => ({ x: BigInt(x), y: BigInt(y) }),
  ({ x, y }) => makeVector(Number(x), Number(y)),
);

export const load = record<Load>({
  linear: wideVector,
  offset: vector,
  angular: wideInteger,
});

export const path = record<Path>({ move: vector, turn: integer });
const placement = record({ position: vector, angle: integer, path }, { path: NO_PATH });

/** It has either a `shape` or a `collider`. */
export const queryFigure = {
  read(json: unknown): QueryFigure & { readonly path: Path } {
    const given = object.read(json);
    const outline = "collider" in given ? collider.read(given.collider) : shape.read(given.shape);
    return { ...placement.read(json), shape: outline };
  },
};

/** A collider here has exactly one piece. */
export const figure = {
  read(json: unknown): Figure {
    const given = object.read(json);
    const solid =
      "collider" in given
        ? itemAt(splitColliders([collider.read(given.collider)]), 0)
        : plainShape.read(given.shape);
    return { ...placement.read(json), shape: solid };
  },
};

export const filter = record({ mask: integer, sensors: boolean });

export const manifold = record<Manifold>({
  normal: vector,
  separation: integer,
  points: list(record({ onA: vector, gap: integer, feature: integer })),
});

export const motion: Form<Motion> = via(
  record({ linear: vector, rim: integer }),
  ({ linear, rim }) => ({ ...linear, rim }),
  ({ x, y, rim }) => ({ linear: { x, y }, rim }),
);

export const row = record<Row>({
  armA: integer,
  armB: integer,
  turnA: integer,
  turnB: integer,
  response: integer,
  mass: integer,
});

export const rows = record<Rows>(
  {
    normal: vector,
    pushA: vector,
    pushB: vector,
    points: list(row),
    tangent: row,
    coupling: integer,
    carry: integer,
    pairMass: integer,
    friction: integer,
    restitution: integer,
    surfaceSpeed: integer,
  },
  { surfaceSpeed: 0 },
);

export const pair = record<Pair>(
  {
    a: integer,
    b: integer,
    colliderA: integer,
    colliderB: integer,
    pieceA: integer,
    pieceB: integer,
  },
  FIRST_PIECES,
);

export const cachedContact = record<CachedContact>(
  {
    pair,
    points: list(record({ feature: integer, impulse: integer })),
    friction: integer,
    rolling: integer,
  },
  { rolling: 0 },
);

export const event = record<PhysicsEvent>({
  kind: oneOf(EVENT_KINDS),
  pair,
  point: vector,
  normal: vector,
  speed: integer,
  joint: integer,
});

function mutableList<T>(item: Form<T>): Form<T[]> {
  return via(
    list(item),
    (items) => [...items],
    (items) => items,
  );
}

export const world = record<World>(
  {
    settings,
    phase: integer,
    bodies: mutableList(body),
    contacts: list(cachedContact),
    overlaps: list(pair),
    geometries: list(geometry),
    joints: mutableList(joint),
    jointCache: list(cachedJoint),
    characters: list(character),
  },
  { geometries: [], joints: [], jointCache: [], characters: [] },
);
