/** The values of a state, as bytes. [world.values] */

import { ensure, fail } from "../errors.js";
import type { Vector } from "../math/vector.js";
import { BODY_TYPES, type Body } from "../physics/body.js";
import { LATEST_REVISION, type Settings } from "../physics/settings.js";
import { circle, compound, type Shape } from "../physics/shape.js";
import {
  EVENT_KINDS,
  FIRST_PIECES,
  namesFirstPieces,
  type CachedContact,
  type Pair,
  type PhysicsEvent,
} from "../physics/world.js";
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
  via,
  type ByteWriter,
  type Codec,
} from "./bytes.js";
import { AXIS_COUNT, SCOPES, type Input, type Player, type Value } from "./state.js";

/** In the order of their numbers, from 1. [shapes.values] */
export const SHAPE_KINDS = ["circle", "box", "capsule", "compound"] as const;
const SHAPE_LENGTHS = { circle: 4, box: 8, capsule: 8, compound: 2 };

/** Undefined if a revision has no such kind. */
export function shapeKindOf(number: number, revision: number): Shape["kind"] | undefined {
  return revision === 1 && number > 2 ? undefined : SHAPE_KINDS[number - 1];
}

export const vector = struct<Vector>({ x: int32, y: int32 });

function shapeIn(revision: number): Codec<Shape> {
  return {
    write(output, shape) {
      uint8.write(output, SHAPE_KINDS.indexOf(shape.kind) + 1);
      uint8.write(output, SHAPE_LENGTHS[shape.kind]);
      if (shape.kind === "compound") uint16.write(output, shape.number);
      else if (shape.kind === "circle") int32.write(output, shape.half.x);
      else vector.write(output, shape.half);
    },
    read(input) {
      const number = uint8.read(input);
      const length = uint8.read(input);
      const kind = shapeKindOf(number, revision) ?? fail("unknown_tag");
      ensure(length === SHAPE_LENGTHS[kind], "malformed");
      if (kind === "compound") return compound(uint16.read(input));
      return kind === "circle" ? circle(int32.read(input)) : { kind, half: vector.read(input) };
    },
  };
}

const bodyFields = {
  id: uint32,
  type: oneOf(BODY_TYPES),
  shape: shapeIn(LATEST_REVISION),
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
};

export const body = struct<Body>(bodyFields);
const plainBody = struct<Body>({ ...bodyFields, shape: shapeIn(1) });

/** It reads only the shapes that a revision has. */
export function bodyIn(revision: number): Codec<Body> {
  return revision === 1 ? plainBody : body;
}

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

const ids = struct({ a: uint32, b: uint32 });
const pieceFields = { colliderA: uint16, colliderB: uint16, pieceA: uint16, pieceB: uint16 };
const pieces = struct(pieceFields);

/** In revision 1. */
export const shortPair: Codec<Pair> = via(
  ids,
  ({ a, b }) => ({ a, b, ...FIRST_PIECES }),
  (pair) => pair,
);

/** [shapes.values] */
export const longPair = struct<Pair>({ a: uint32, b: uint32, ...pieceFields });

const contactFields = {
  pair: shortPair,
  points: counted(struct({ feature: uint16, impulse: int32 }), 2),
  friction: int32,
};

/** In revision 1. */
export const shortContact: Codec<CachedContact> = via(
  struct(contactFields),
  (contact) => ({ ...contact, rolling: 0 }),
  (contact) => contact,
);

/** [shapes.values] */
export const longContact: Codec<CachedContact> = via(
  struct({ ...contactFields, pieces, rolling: int32 }),
  ({ pieces: numbers, ...contact }) => ({ ...contact, pair: { ...contact.pair, ...numbers } }),
  (contact) => ({ ...contact, pieces: contact.pair }),
);

const shortEvent = struct({
  kind: oneOf(EVENT_KINDS),
  pair: ids,
  point: vector,
  normal: vector,
  speed: int32,
});

/** Events are only hashed, and never read. [shapes.events] */
export function writeEvent(output: ByteWriter, event: PhysicsEvent): void {
  shortEvent.write(output, event);
  if (namesFirstPieces(event.pair) && event.joint === 0) return;
  pieces.write(output, event.pair);
  uint32.write(output, event.joint);
}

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
