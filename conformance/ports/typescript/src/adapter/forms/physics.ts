/** The JSON of the physics layer's values. */

import { itemAt } from "../../lists.js";
import { vector as makeVector, type Vector } from "../../math/vector.js";
import { BODY_TYPES, DEFAULT_BODY, type Body } from "../../physics/body.js";
import type { Figure, Path } from "../../physics/geometry/figure.js";
import type { Manifold } from "../../physics/geometry/manifold.js";
import type { Load, WideVector } from "../../physics/load.js";
import { DEFAULT_SETTINGS, type Settings } from "../../physics/settings.js";
import { box, circle, type Shape } from "../../physics/shape.js";
import type { Motion } from "../../physics/tick/motion.js";
import type { Row, Rows } from "../../physics/tick/rows.js";
import {
  EVENT_KINDS,
  type CachedContact,
  type Pair,
  type PhysicsEvent,
  type World,
} from "../../physics/world.js";
import { boolean, integer, list, object, oneOf, record, via, type Form } from "../json.js";

export const vector: Form<Vector> = via(
  list(integer),
  (pair) => makeVector(itemAt(pair, 0), itemAt(pair, 1)),
  ({ x, y }) => [x, y],
);

const shape: Form<Shape> = {
  read(json) {
    const given = object.read(json);
    if ("circle" in given) return circle(integer.read(given.circle));
    const { x, y } = vector.read(given.box);
    return box(x, y);
  },
  write: ({ kind, half }) => (kind === "circle" ? { circle: half.x } : { box: vector.write(half) }),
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
  angular: via(integer, BigInt, Number),
});

export const path = record<Path>({ move: vector, turn: integer });
export const figure = record<Figure>({ shape, position: vector, angle: integer, path });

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

const row = record<Row>({
  armA: integer,
  armB: integer,
  turnA: integer,
  turnB: integer,
  response: integer,
  mass: integer,
});

export const rows = record<Rows>({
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
});

export const pair = record<Pair>({ a: integer, b: integer });

export const cachedContact = record<CachedContact>({
  pair,
  points: list(record({ feature: integer, impulse: integer })),
  friction: integer,
});

export const event = record<PhysicsEvent>({
  kind: oneOf(EVENT_KINDS),
  pair,
  point: vector,
  normal: vector,
  speed: integer,
});

export const world = record<World>({
  settings,
  phase: integer,
  bodies: via(
    list(body),
    (bodies) => [...bodies],
    (bodies) => bodies,
  ),
  contacts: list(cachedContact),
  overlaps: list(pair),
});
