/** The only ways to change a world from outside. A refused command changes nothing. */

import { ensure, fail } from "../errors.js";
import { putSorted, removeSorted } from "../lists.js";
import { UINT32_MAX } from "../math/integer.js";
import type { Vector } from "../math/vector.js";
import { isLegalBody, isMover, type Body } from "../physics/body.js";
import { overlap, restingBounds } from "../physics/geometry/bounds.js";
import { withForce, withImpulse, type Load } from "../physics/load.js";
import { areLegalSettings, type Settings } from "../physics/settings.js";
import { findBody } from "../physics/world.js";
import { forgetValues, MAX_BODIES, type State } from "./state.js";

export type WorldCommand =
  | { kind: "spawn"; body: Body }
  | { kind: "despawn"; id: number }
  | { kind: "set_body"; body: Body }
  | { kind: "teleport"; id: number; position: Vector; angle: number }
  | { kind: "set_velocity"; id: number; velocity: Vector; spin: number }
  | { kind: "impulse"; id: number; load: Load }
  | { kind: "force"; id: number; load: Load }
  | { kind: "configure"; settings: Settings };

/** It throws the error of a refusal. [world.refusal] [world.set-body] [world.push] */
export function applyWorldCommand(state: State, command: WorldCommand): void {
  switch (command.kind) {
    case "spawn":
      spawn(state, command.body);
      break;
    case "despawn":
      despawn(state, command.id);
      break;
    case "set_body":
      relocate(state, command.body.id, command.body);
      break;
    case "teleport":
      relocate(state, command.id, { position: command.position, angle: command.angle });
      break;
    case "set_velocity":
      put(state, { ...named(state, command.id), velocity: command.velocity, spin: command.spin });
      break;
    case "impulse":
      put(state, withImpulse(named(state, command.id), command.load));
      break;
    case "force":
      put(state, withForce(named(state, command.id), command.load));
      break;
    case "configure":
      configure(state, command.settings);
      break;
  }
}

/** It gives the new body's id. [world.spawn] */
export function spawn(state: State, given: Body): number {
  const body = disturbed({ ...given, id: state.nextId });
  ensure(isLegalBody(body), "out_of_range");
  ensure(state.bodies.length < MAX_BODIES && state.nextId < UINT32_MAX, "too_many_bodies");
  disturbAround(state, body, isSleeper);
  state.bodies.push(body);
  state.nextId += 1;
  return body.id;
}

/** Its contacts and overlaps stay, for the next tick to end. [world.despawn] */
function despawn(state: State, id: number): void {
  disturbAround(state, named(state, id), isMover);
  removeSorted(state.bodies, (body) => body.id - id);
  forgetValues(state, "body", id);
}

/** Changes a body in a way that may move its outline. [world.wake] [world.set-body] */
function relocate(state: State, id: number, changes: Partial<Body>): void {
  const old = named(state, id);
  const body = { ...old, ...changes };
  put(state, body);
  disturbAround(state, old, isMover);
  disturbAround(state, body, isSleeper);
}

/** [world.configure] */
function configure(state: State, settings: Settings): void {
  const keepsRate = settings.tickRate === state.settings.tickRate;
  ensure(areLegalSettings(settings) && keepsRate, "out_of_range");
  state.settings = settings;
  state.bodies = state.bodies.map(disturbed);
}

/** [world.refusal] */
function named(state: State, id: number): Body {
  return findBody(state, id) ?? fail("no_such_body");
}

/** [world.refusal] */
function put(state: State, changed: Body): void {
  const body = disturbed(changed);
  ensure(isLegalBody(body), "out_of_range");
  putSorted(state.bodies, (other) => other.id - body.id, body);
}

function isSleeper(body: Body): boolean {
  return body.asleep;
}

/** [world.wake] */
function disturbed(body: Body): Body {
  return body.asleep || body.idle !== 0 ? { ...body, asleep: false, idle: 0 } : body;
}

/** A sleeper's `idle` is already 0, so to disturb only sleepers is to wake. [world.wake] */
function disturbAround({ bodies }: State, centre: Body, isAffected: (body: Body) => boolean): void {
  const bounds = restingBounds(centre);
  bodies.forEach((body, index) => {
    if (isAffected(body) && overlap(bounds, restingBounds(body))) bodies[index] = disturbed(body);
  });
}
