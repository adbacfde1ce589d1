/** Which words each kind of record has. [wire.records] */

import { ensure, fail } from "../errors.js";
import { times } from "../lists.js";
import type { Random } from "../math/random.js";
import { BODY_TYPES, DEFAULT_BODY, type Body } from "../physics/body.js";
import type { Settings } from "../physics/settings.js";
import { circle, compound, type Shape } from "../physics/shape.js";
import { FIRST_PIECES, type CachedContact, type Pair } from "../physics/world.js";
import type { TickEffect } from "../rollback/effect.js";
import { SHAPE_KINDS, shapeKindOf } from "../world/codecs.js";
import type { ListTag, SectionRecords } from "../world/sections.js";
import { AXIS_COUNT, MAX_BODIES, SCOPES, type Player, type Value } from "../world/state.js";
import { CACHED_JOINT, CHARACTER, JOINT, LONG_OVERLAP, withPieces } from "./shape-records.js";
import { wordsOf, xy, zeros, type Fields, type RecordKind, type Words } from "./words.js";

/** The `CORE` and `SETS` sections, but for the tick, which is the packet's. */
export interface CoreRecord {
  readonly phase: number;
  readonly nextId: number;
  readonly random: Random;
  readonly settings: Settings;
}

export const CORE: RecordKind<CoreRecord> = {
  blank: zeros(0, 2, 14),
  toWords: ({ phase, nextId, random, settings }) =>
    wordsOf({
      often: [phase, nextId],
      seldom: [
        ...random,
        settings.solver,
        settings.tickRate,
        ...xy(settings.gravity),
        ...xy(settings.size),
        settings.wallRestitution,
        settings.wallFriction,
        settings.bounceThreshold,
        settings.sleepSpeed,
      ],
    }),
  fromWords: (_key, often, seldom) => ({
    phase: often.signed(),
    nextId: often.unsigned(),
    random: [seldom.unsigned(), seldom.unsigned(), seldom.unsigned(), seldom.unsigned()],
    settings: {
      solver: seldom.unsigned(8),
      tickRate: seldom.signed(),
      gravity: seldom.vector(),
      size: seldom.vector(),
      wallRestitution: seldom.signed(),
      wallFriction: seldom.signed(),
      bounceThreshold: seldom.signed(),
      sleepSpeed: seldom.signed(),
    },
  }),
};

/** [shapes.snapshot] */
function shapeWords(shape: Shape): number[] {
  const kind = SHAPE_KINDS.indexOf(shape.kind) + 1;
  if (shape.kind === "compound") return [kind, shape.number, 0];
  return [kind, shape.half.x, shape.kind === "circle" ? 0 : shape.half.y];
}

function readShape(fields: Fields, revision: number): Shape {
  const kind = shapeKindOf(fields.unsigned(), revision) ?? fail("malformed");
  if (kind === "box" || kind === "capsule") return { kind, half: fields.vector() };
  const shape = kind === "circle" ? circle(fields.signed()) : compound(fields.unsigned(16));
  ensure(fields.unsigned() === 0, "malformed");
  return shape;
}

function bodyWords(body: Body): Words {
  return wordsOf({
    key: [body.id],
    often: [...xy(body.velocity), body.spin, ...xy(body.position), body.angle, body.idle],
    seldom: [
      BODY_TYPES.indexOf(body.type),
      ...shapeWords(body.shape),
      body.mass,
      body.restitution,
      body.friction,
      body.drag,
      body.angularDrag,
      body.gravityScale,
      body.maxSpeed,
      body.layer,
      body.mask,
      body.sensor,
      body.lockRotation,
      ...xy(body.acceleration),
      body.rimAcceleration,
      body.owner,
      body.blueprint,
      body.asleep,
    ],
  });
}

const BLANK_BODY = bodyWords(DEFAULT_BODY);

function readBody(key: Fields, often: Fields, seldom: Fields, revision: number): Body {
  return {
    id: key.unsigned(),
    type: seldom.oneOf(BODY_TYPES),
    shape: readShape(seldom, revision),
    velocity: often.vector(),
    spin: often.signed(),
    position: often.vector(),
    angle: often.unsigned(),
    mass: seldom.signed(),
    restitution: seldom.signed(),
    friction: seldom.signed(),
    drag: seldom.signed(),
    angularDrag: seldom.signed(),
    gravityScale: seldom.signed(),
    maxSpeed: seldom.signed(),
    layer: seldom.unsigned(),
    mask: seldom.unsigned(),
    sensor: seldom.bool(),
    lockRotation: seldom.bool(),
    acceleration: seldom.vector(),
    rimAcceleration: seldom.signed(),
    owner: seldom.unsigned(8),
    blueprint: seldom.unsigned(16),
    asleep: seldom.bool(),
    idle: often.unsigned(8),
  };
}

function readPair(key: Fields): Pair {
  return { b: key.unsigned(), a: key.unsigned(), ...FIRST_PIECES };
}

const CONTACT: RecordKind<CachedContact> = {
  blank: zeros(2, 3, 3),
  toWords: ({ pair, points, friction }) =>
    wordsOf({
      key: [pair.b, pair.a],
      often: [points[0]?.impulse ?? 0, points[1]?.impulse ?? 0, friction],
      seldom: [points.length, points[0]?.feature ?? 0, points[1]?.feature ?? 0],
    }),
  fromWords(key, often, seldom) {
    const count = seldom.oneOf([0, 1, 2]);
    const points = times(2, () => ({ feature: seldom.unsigned(16), impulse: often.signed() }));
    const lacking = points.splice(count);
    const areBlank = lacking.every(({ feature, impulse }) => feature === 0 && impulse === 0);
    ensure(areBlank, "malformed");
    return { pair: readPair(key), points, friction: often.signed(), rolling: 0 };
  },
};

const OVERLAP: RecordKind<Pair> = {
  blank: zeros(2, 0, 0),
  toWords: ({ a, b }) => wordsOf({ key: [b, a] }),
  fromWords: readPair,
};

const PLAYER: RecordKind<Player> = {
  blank: zeros(1, 2, 1 + AXIS_COUNT),
  toWords: ({ seat, body, input, before }) =>
    wordsOf({ key: [seat], often: [input.buttons, before], seldom: [body, ...input.axes] }),
  fromWords: (key, often, seldom) => ({
    seat: key.unsigned(8),
    body: seldom.unsigned(),
    input: { buttons: often.unsigned(), axes: times(AXIS_COUNT, () => seldom.signed(16)) },
    before: often.unsigned(),
  }),
};

const VALUE: RecordKind<Value> = {
  blank: zeros(3, 1, 0),
  toWords: ({ scope, holder, variable, value }) =>
    wordsOf({ key: [SCOPES.indexOf(scope), holder, variable], often: [value] }),
  fromWords: (key, often) => ({
    scope: key.oneOf(SCOPES),
    holder: key.unsigned(),
    variable: key.unsigned(16),
    value: often.signed(),
  }),
};

export const EFFECT: RecordKind<TickEffect> = {
  blank: zeros(1, 5, 0),
  toWords: ({ tick, effect: { kind, key, position, strength } }) =>
    wordsOf({ key: [tick], often: [kind, key, ...xy(position), strength] }),
  fromWords: (key, often) => ({
    tick: key.unsigned(),
    effect: {
      kind: often.unsigned(16),
      key: often.unsigned(),
      position: often.vector(),
      strength: often.signed(),
    },
  }),
};

/** The geometries are not written as words. [shapes.snapshot] */
export type WordTag = Exclude<ListTag, "GEOM">;
export type SectionKinds = { readonly [Tag in WordTag]: RecordKind<SectionRecords[Tag]> };

/** `revision` decides which shapes can be read, and `solver` how long a pair is. */
export function sectionKinds(revision: number, solver: number): SectionKinds {
  const body: RecordKind<Body> = {
    blank: BLANK_BODY,
    toWords: bodyWords,
    fromWords: (key, often, seldom) => readBody(key, often, seldom, revision),
  };
  const isLong = revision > 1 && solver > 1;
  const contact = isLong ? withPieces(CONTACT) : CONTACT;
  return {
    STAT: body,
    SLEP: body,
    SCON: contact,
    MOVE: body,
    CONT: contact,
    OVER: isLong ? LONG_OVERLAP : OVERLAP,
    PLAY: PLAYER,
    VARS: VALUE,
    JOIN: JOINT,
    SJIM: CACHED_JOINT,
    JIMP: CACHED_JOINT,
    CHAR: CHARACTER,
  };
}

/** How many records edits may fill a section to. [wire.lists] */
export function maxRecords(tag: WordTag): number {
  return tag === "STAT" || tag === "SLEP" || tag === "MOVE" ? MAX_BODIES : 2 ** 20;
}
