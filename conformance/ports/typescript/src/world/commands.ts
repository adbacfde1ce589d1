/** The only ways to change a world from outside. A refused command changes nothing. */

import { ensure } from "../errors.js";
import type { Vector } from "../math/vector.js";
import type { Body } from "../physics/body.js";
import type { CharacterSettings } from "../physics/character/character.js";
import type { Collider } from "../physics/colliders/collider.js";
import type { Joint } from "../physics/joints/joint.js";
import { withForce, withImpulse, type Load } from "../physics/load.js";
import { areLegalSettings, type Settings } from "../physics/settings.js";
import { despawn, disturbed, named, put, relocate, spawn } from "./bodies.js";
import { removeCharacter, setCharacter } from "./characters.js";
import { dropThrough, setColliders, spawnCompound } from "./compounds.js";
import { explode, type Explosion } from "./explosion.js";
import { addJoint, namedJoint, removeJoint, setJoint } from "./joints.js";
import type { State } from "./state.js";

/** [shapes.commands] [joints.commands] [character.commands] */
type Revision2Command =
  | { kind: "spawn_compound"; body: Body; colliders: readonly Collider[] }
  | { kind: "set_colliders"; id: number; colliders: readonly Collider[] }
  | { kind: "drop_through"; id: number }
  | { kind: "add_joint"; joint: Joint }
  | { kind: "set_joint"; joint: Joint }
  | { kind: "set_motor_speed"; id: number; speed: number }
  | { kind: "remove_joint"; id: number }
  | { kind: "explode"; explosion: Explosion }
  | { kind: "set_character"; id: number; settings: CharacterSettings }
  | { kind: "remove_character"; id: number };

export type WorldCommand =
  | { kind: "spawn"; body: Body }
  | { kind: "despawn"; id: number }
  | { kind: "set_body"; body: Body }
  | { kind: "teleport"; id: number; position: Vector; angle: number }
  | { kind: "set_velocity"; id: number; velocity: Vector; spin: number }
  | { kind: "impulse"; id: number; load: Load }
  | { kind: "force"; id: number; load: Load }
  | { kind: "configure"; settings: Settings }
  | Revision2Command;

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
      put(state, withImpulse(named(state, command.id), command.load, state.geometries));
      break;
    case "force":
      put(state, withForce(named(state, command.id), command.load, state.geometries));
      break;
    case "configure":
      configure(state, command.settings);
      break;
    default:
      applyRevision2Command(state, command);
  }
}

function applyRevision2Command(state: State, command: Revision2Command): void {
  switch (command.kind) {
    case "spawn_compound":
      spawnCompound(state, command.body, command.colliders);
      break;
    case "set_colliders":
      setColliders(state, command.id, command.colliders);
      break;
    case "drop_through":
      dropThrough(state, command.id);
      break;
    case "add_joint":
      addJoint(state, command.joint);
      break;
    case "set_joint":
      setJoint(state, command.joint);
      break;
    case "set_motor_speed":
      setJoint(state, { ...namedJoint(state, command.id), motorSpeed: command.speed });
      break;
    case "remove_joint":
      removeJoint(state, command.id);
      break;
    case "explode":
      explode(state, command.explosion);
      break;
    case "set_character":
      setCharacter(state, command.id, command.settings);
      break;
    case "remove_character":
      removeCharacter(state, command.id);
      break;
  }
}

/** [world.configure] [shapes.revision] */
function configure(state: State, settings: Settings): void {
  const { tickRate, solver } = state.settings;
  const keepsFixed = settings.tickRate === tickRate && settings.solver === solver;
  ensure(areLegalSettings(settings) && keepsFixed, "out_of_range");
  state.settings = settings;
  state.bodies = state.bodies.map(disturbed);
}
