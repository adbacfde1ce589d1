/** Adding, changing and removing a body, and waking those that this affects. */

import { ensure, fail } from "../errors.js";
import { putSorted, removeSorted } from "../lists.js";
import { UINT32_MAX } from "../math/integer.js";
import { isMover, type Body } from "../physics/body.js";
import { overlap } from "../physics/geometry/bounds.js";
import type { Joint } from "../physics/joints/joint.js";
import { isLegalJoint } from "../physics/joints/limits.js";
import { isLegalBody } from "../physics/limits.js";
import { bodyBounds } from "../physics/piece.js";
import type { Shape } from "../physics/shape.js";
import { findBody } from "../physics/world.js";
import { forgetValues, MAX_BODIES, type State } from "./state.js";

/** It gives the new body's id. [world.spawn] */
export function spawn(state: State, given: Body): number {
  const body = disturbed({ ...given, id: state.nextId });
  ensure(isLegalBody(body, state), "out_of_range");
  ensure(state.bodies.length < MAX_BODIES && state.nextId < UINT32_MAX, "too_many_bodies");
  disturbAround(state, body, isSleeper);
  state.bodies.push(body);
  state.nextId += 1;
  return body.id;
}

/**
 * Its contacts and overlaps stay, for the next tick to end.
 * [world.despawn] [joints.commands] [character.commands]
 */
export function despawn(state: State, id: number): void {
  const old = named(state, id);
  const joints = jointsOf(state, id);
  disturbAround(state, old, isMover);
  for (const joint of joints) disturbEnds(state, joint);
  removeSorted(state.bodies, (body) => body.id - id);
  for (const joint of joints) forgetJoint(state, joint.id);
  state.characters = state.characters.filter(({ body }) => body !== id);
  releaseGeometry(state, old.shape);
  forgetValues(state, "body", id);
}

/** Changes a body in a way that may move its outline. [world.wake] [world.set-body] */
export function relocate(state: State, id: number, changes: Partial<Body>): void {
  const old = named(state, id);
  const body = { ...old, ...changes };
  const joints = jointsOf(state, id);
  const bodyOf = (end: number): Body => (end === id ? body : named(state, end));
  // [joints.legal]
  ensure(
    joints.every((joint) => isLegalJoint(joint, bodyOf(joint.a), bodyOf(joint.b))),
    "out_of_range",
  );
  put(state, body);
  disturbAround(state, old, isMover);
  disturbAround(state, body, isSleeper);
  for (const joint of joints) disturbEnds(state, joint);
  releaseGeometry(state, old.shape);
}

/** [world.refusal] */
export function named(state: State, id: number): Body {
  return findBody(state, id) ?? fail("no_such_body");
}

/** [world.refusal] */
export function put(state: State, changed: Body): void {
  const body = disturbed(changed);
  ensure(isLegalBody(body, state), "out_of_range");
  putSorted(state.bodies, (other) => other.id - body.id, body);
}

/** [world.wake] */
export function disturbed(body: Body): Body {
  return body.asleep || body.idle !== 0 ? { ...body, asleep: false, idle: 0 } : body;
}

/** [joints.commands] */
export function disturbEnds(state: State, { a, b }: Joint): void {
  put(state, named(state, a));
  put(state, named(state, b));
}

/** Removes a joint and its cache entry. [joints.commands] */
export function forgetJoint(state: State, id: number): void {
  removeSorted(state.joints, (joint) => joint.id - id);
  forgetImpulses(state, id);
}

/** [joints.commands] */
export function forgetImpulses(state: State, id: number): void {
  state.jointCache = state.jointCache.filter(({ key }) => key.joint !== id);
}

function jointsOf({ joints }: State, id: number): Joint[] {
  return joints.filter(({ a, b }) => a === id || b === id);
}

/** Removes the geometry of a shape, unless it is kept or a body has it. [shapes.geometry] */
function releaseGeometry(state: State, old: Shape): void {
  if (old.kind !== "compound") return;
  if (state.bodies.some(({ shape }) => shape.kind === "compound" && shape.number === old.number))
    return;
  state.geometries = state.geometries.filter(({ number, kept }) => kept || number !== old.number);
}

function isSleeper(body: Body): boolean {
  return body.asleep;
}

/** A sleeper's `idle` is already 0, so to disturb only sleepers is to wake. [world.wake] */
function disturbAround(state: State, centre: Body, isAffected: (body: Body) => boolean): void {
  const { bodies, geometries } = state;
  const bounds = bodyBounds(centre, geometries);
  bodies.forEach((body, index) => {
    if (isAffected(body) && overlap(bounds, bodyBounds(body, geometries)))
      bodies[index] = disturbed(body);
  });
}
