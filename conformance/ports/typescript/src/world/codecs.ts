/** The values of a state, as bytes. [world.values] */

import { ensure } from "../errors.js";
import type { Vector } from "../math/vector.js";
import { BODY_TYPES, type Body } from "../physics/body.js";
import type { Settings } from "../physics/settings.js";
import { box, circle, type Shape } from "../physics/shape.js";
import { EVENT_KINDS, type CachedContact, type Pair, type PhysicsEvent } from "../physics/world.js";
import { times } from "../lists.js";
import {
  bool,
  counted,
  int16,
  int32,
  oneOf,
  struct,
  uint16,
  uint32,
  uint8,
  type Codec,
} from "./bytes.js";
import { AXIS_COUNT, SCOPES, type Input, type Player, type Value } from "./state.js";

export const SHAPE_KINDS = { circle: 1, box: 2 } as const;

export const vector = struct<Vector>({ x: int32, y: int32 });

const shape: Codec<Shape> = {
  write(output, { kind, half }) {
    uint8.write(output, SHAPE_KINDS[kind]);
    uint8.write(output, kind === "circle" ? 4 : 8);
    int32.write(output, half.x);
    if (kind === "box") int32.write(output, half.y);
  },
  read(input) {
    const kind = uint8.read(input);
    const length = uint8.read(input);
    ensure(kind === SHAPE_KINDS.circle || kind === SHAPE_KINDS.box, "unknown_tag");
    ensure(length === (kind === SHAPE_KINDS.circle ? 4 : 8), "malformed");
    const first = int32.read(input);
    return kind === SHAPE_KINDS.circle ? circle(first) : box(first, int32.read(input));
  },
};

export const body = struct<Body>({
  id: uint32,
  type: oneOf(BODY_TYPES),
  shape,
  position: vector,
  angle: uint32,
  velocity: vector,
  spin: int32,
  mass: int32,
  restitution: int32,
  friction: int32,
  drag: int32,
  angularDrag: int32,
  gravityScale: int32,
  maxSpeed: int32,
  layer: uint32,
  mask: uint32,
  sensor: bool,
  lockRotation: bool,
  acceleration: vector,
  rimAcceleration: int32,
  owner: uint8,
  blueprint: uint16,
  asleep: bool,
  idle: uint8,
});

export const settings = struct<Settings>({
  solver: uint8,
  tickRate: int32,
  gravity: vector,
  size: vector,
  wallRestitution: int32,
  wallFriction: int32,
  bounceThreshold: int32,
  sleepSpeed: int32,
});

export const pair = struct<Pair>({ a: uint32, b: uint32 });

export const contact = struct<CachedContact>({
  pair,
  points: counted(struct({ feature: uint16, impulse: int32 }), 2),
  friction: int32,
});

export const event = struct<PhysicsEvent>({
  kind: oneOf(EVENT_KINDS),
  pair,
  point: vector,
  normal: vector,
  speed: int32,
});

const axes: Codec<Input["axes"]> = {
  write(output, values) {
    for (const value of values) int16.write(output, value);
  },
  read: (input) => times(AXIS_COUNT, () => int16.read(input)),
};

/** [rollback.state] */
export const player = struct<Player>({
  seat: uint8,
  body: uint32,
  input: struct({ buttons: uint32, axes }),
  before: uint32,
});

/** [rollback.state] */
export const value = struct<Value>({
  scope: oneOf(SCOPES),
  holder: uint32,
  variable: uint16,
  value: int32,
});
