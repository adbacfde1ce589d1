/** The words of the records that solver revision 2 adds or extends. [shapes.snapshot] */

import { DEFAULT_CHARACTER, type Character, type Surface } from "../physics/character/character.js";
import {
  DEFAULT_JOINT,
  JOINT_KINDS,
  listImpulses,
  type CachedJoint,
  type Joint,
} from "../physics/joints/joint.js";
import type { CachedContact, Pair } from "../physics/world.js";
import { wordsOf, xy, zeros, type Fields, type RecordKind, type Words } from "./words.js";

/** Adds the four seldom words of a pair, and then any others. */
function extended({ key, often, seldom }: Words, pair: Pair, ...others: number[]): Words {
  const { a, b, colliderA, colliderB, pieceA, pieceB } = pair;
  return {
    ...wordsOf({
      key,
      often,
      seldom: [...seldom, colliderA, colliderB, pieceA, pieceB, ...others],
    }),
    order: [b, a, colliderB, colliderA, pieceB, pieceA],
  };
}

function readPieces(seldom: Fields): Omit<Pair, "a" | "b"> {
  const next = (): number => seldom.unsigned(16);
  return { colliderA: next(), colliderB: next(), pieceA: next(), pieceB: next() };
}

/** The contact of revision 2, from that of revision 1. */
export function withPieces(short: RecordKind<CachedContact>): RecordKind<CachedContact> {
  return {
    blank: zeros(2, 3, 8),
    toWords: (contact) => extended(short.toWords(contact), contact.pair, contact.rolling),
    fromWords(key, often, seldom) {
      const contact = short.fromWords(key, often, seldom);
      return {
        ...contact,
        pair: { ...contact.pair, ...readPieces(seldom) },
        rolling: seldom.signed(),
      };
    },
  };
}

export const LONG_OVERLAP: RecordKind<Pair> = {
  blank: zeros(2, 0, 4),
  toWords: (pair) => extended(wordsOf({ key: [pair.b, pair.a] }), pair),
  fromWords: (key, _often, seldom) => ({
    b: key.unsigned(),
    a: key.unsigned(),
    ...readPieces(seldom),
  }),
};

function halves(value: bigint): number[] {
  return [Number(BigInt.asUintN(32, value)), Number(value >> 32n)];
}

/** [joints.state] */
function jointWords(joint: Joint): Words {
  return wordsOf({
    key: [joint.id],
    often: [
      JOINT_KINDS.indexOf(joint.kind),
      joint.a,
      joint.b,
      joint.collide,
      ...[joint.anchorA, joint.anchorB, joint.axis].flatMap(xy),
      joint.reference,
      joint.limited,
      joint.lower,
      joint.upper,
      joint.rest,
      joint.springHz,
      joint.dampingRatio,
      joint.motorSpeed,
      ...xy(joint.motorVelocity),
      ...[joint.motorForce, joint.motorTorque, joint.breakForce, joint.breakTorque].flatMap(halves),
    ],
  });
}

/** [joints.state] */
export const JOINT: RecordKind<Joint> = {
  blank: jointWords(DEFAULT_JOINT),
  toWords: jointWords,
  fromWords: (key, often) => ({
    id: key.unsigned(),
    kind: often.oneOf(JOINT_KINDS),
    a: often.unsigned(),
    b: often.unsigned(),
    collide: often.bool(),
    anchorA: often.vector(),
    anchorB: often.vector(),
    axis: often.vector(),
    reference: often.unsigned(),
    limited: often.bool(),
    lower: often.signed(),
    upper: often.signed(),
    rest: often.signed(),
    springHz: often.signed(),
    dampingRatio: often.signed(),
    motorSpeed: often.signed(),
    motorVelocity: often.vector(),
    motorForce: often.int64(),
    motorTorque: often.int64(),
    breakForce: often.int64(),
    breakTorque: often.int64(),
  }),
};

/** [joints.state] */
export const CACHED_JOINT: RecordKind<CachedJoint> = {
  blank: zeros(2, 5, 0),
  toWords: ({ key, impulses }) =>
    wordsOf({ key: [key.b, key.joint], often: listImpulses(impulses) }),
  fromWords: (key, often) => ({
    key: { b: key.unsigned(), joint: key.unsigned() },
    impulses: {
      rows: [often.signed(), often.signed(), often.signed()],
      spring: often.signed(),
      motor: often.signed(),
    },
  }),
};

/** [character.record] */
function characterWords({ body, floor, wall, ceiling, floorVelocity, settings }: Character): Words {
  return wordsOf({
    key: [body],
    often: [
      ...[floor, wall, ceiling].flatMap(surfaceWords),
      ...xy(floorVelocity),
      ...xy(settings.up),
      settings.maxSlope,
      settings.snapLength,
      settings.stepHeight,
      ...halves(settings.pushForce),
    ],
  });
}

function surfaceWords({ body, collider, normal }: Surface): number[] {
  return [body, collider, ...xy(normal)];
}

function readSurface(fields: Fields): Surface {
  return { body: fields.unsigned(), collider: fields.unsigned(16), normal: fields.vector() };
}

/** [character.record] */
export const CHARACTER: RecordKind<Character> = {
  blank: characterWords(DEFAULT_CHARACTER),
  toWords: characterWords,
  fromWords: (key, often) => ({
    body: key.unsigned(),
    floor: readSurface(often),
    wall: readSurface(often),
    ceiling: readSurface(often),
    floorVelocity: often.vector(),
    settings: {
      up: often.vector(),
      maxSlope: often.unsigned(),
      snapLength: often.signed(),
      stepHeight: often.signed(),
      pushForce: often.int64(),
    },
  }),
};
