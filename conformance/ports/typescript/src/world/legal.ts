/** [world.legal] [rollback.state] [shapes.world] */

import { isStrictlySorted } from "../lists.js";
import { inRange } from "../math/integer.js";
import { compareIds, MAX_SEATS } from "../physics/body.js";
import { isLegalCharacter } from "../physics/character/character.js";
import {
  compareCachedJoints,
  findJoint,
  listImpulses,
  MAX_JOINT_IMPULSE,
  MAX_JOINTS,
  type Joint,
} from "../physics/joints/joint.js";
import { isLegalJoint } from "../physics/joints/limits.js";
import { isLegalBody } from "../physics/limits.js";
import { areLegalSettings } from "../physics/settings.js";
import { MAX_IMPULSE } from "../physics/tick/solver.js";
import { FIRST_BODY_ID } from "../physics/walls.js";
import { comparePairs, findBody, type CachedContact, type Pair } from "../physics/world.js";
import { compareValues, holderExists, MAX_BODIES, type State } from "./state.js";

export function isLegalState(state: State): boolean {
  const contactPairs = state.contacts.map(({ pair }) => pair);
  return (
    hasLegalCore(state) &&
    hasLegalGeometries(state) &&
    hasLegalBodies(state) &&
    areLegalPairs(contactPairs, state.nextId) &&
    areLegalPairs(state.overlaps, state.nextId) &&
    state.overlaps.every(({ pieceA, pieceB }) => pieceA === 0 && pieceB === 0) &&
    state.contacts.every(hasLegalImpulses) &&
    hasLegalJoints(state) &&
    hasLegalJointCache(state) &&
    hasLegalCharacters(state) &&
    fitsRevision(state) &&
    hasLegalPlayers(state) &&
    hasLegalValues(state)
  );
}

function hasLegalCore({ settings, phase, random, nextId }: State): boolean {
  return (
    areLegalSettings(settings) &&
    inRange(phase, 0, settings.tickRate - 1) &&
    random.some((word) => word !== 0) &&
    nextId >= FIRST_BODY_ID
  );
}

function hasLegalBodies(state: State): boolean {
  const { bodies, nextId } = state;
  return (
    bodies.length <= MAX_BODIES &&
    isStrictlySorted(bodies, compareIds) &&
    bodies.every((body) => inRange(body.id, FIRST_BODY_ID, nextId - 1) && isLegalBody(body, state))
  );
}

function areLegalPairs(pairs: readonly Pair[], nextId: number): boolean {
  const isId = (id: number): boolean => inRange(id, 1, nextId - 1);
  return (
    isStrictlySorted(pairs, comparePairs) &&
    pairs.every(({ a, b }) => a !== b && isId(a) && isId(b))
  );
}

function hasLegalImpulses({ points, friction, rolling }: CachedContact): boolean {
  return (
    inRange(points.length, 1, 2) &&
    points.every(({ impulse }) => inRange(impulse, 0, MAX_IMPULSE)) &&
    Math.abs(friction) <= MAX_IMPULSE &&
    Math.abs(rolling) <= MAX_IMPULSE
  );
}

function hasLegalPlayers({ players, nextId }: State): boolean {
  return (
    isStrictlySorted(players, (a, b) => a.seat - b.seat) &&
    players.every(({ seat, body }) => inRange(seat, 1, MAX_SEATS) && body < nextId)
  );
}

function hasLegalValues(state: State): boolean {
  return (
    isStrictlySorted(state.values, compareValues) &&
    state.values.every(
      ({ scope, holder, value }) => value !== 0 && holderExists(state, scope, holder),
    )
  );
}

/** The encoding of revision 1 has no room for the fields that revision 2 adds to a contact. */
function fitsRevision({ settings, geometries, joints, characters }: State): boolean {
  return settings.solver > 1 || geometries.length + joints.length + characters.length === 0;
}

/** The colliders of each were checked as it was read. [shapes.sections] */
function hasLegalGeometries({ geometries }: State): boolean {
  return isStrictlySorted(geometries, (a, b) => a.number - b.number) && geometries[0]?.number !== 0;
}

/** [joints.state] */
function hasLegalJoints(state: State): boolean {
  const { joints, nextId } = state;
  const fitsBodies = (joint: Joint): boolean => {
    const [a, b] = [findBody(state, joint.a), findBody(state, joint.b)];
    return a !== undefined && b !== undefined && isLegalJoint(joint, a, b);
  };
  return (
    joints.length <= MAX_JOINTS &&
    isStrictlySorted(joints, (a, b) => a.id - b.id) &&
    joints.every((joint) => inRange(joint.id, FIRST_BODY_ID, nextId - 1) && fitsBodies(joint))
  );
}

/** [joints.state] */
function hasLegalJointCache({ joints, jointCache }: State): boolean {
  return (
    isStrictlySorted(jointCache, compareCachedJoints) &&
    jointCache.every(
      ({ key, impulses }) =>
        findJoint(joints, key.joint)?.b === key.b &&
        listImpulses(impulses).every((impulse) => Math.abs(impulse) <= MAX_JOINT_IMPULSE),
    )
  );
}

/** [character.record] */
function hasLegalCharacters(state: State): boolean {
  return (
    isStrictlySorted(state.characters, (a, b) => a.body - b.body) &&
    state.characters.every(
      (record) => findBody(state, record.body) !== undefined && isLegalCharacter(record),
    )
  );
}
