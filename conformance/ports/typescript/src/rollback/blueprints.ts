/** Spawning the bodies and the joints of a blueprint. [shapes.blueprints] */

import { fail } from "../errors.js";
import { turned } from "../math/angle.js";
import { add, rotate, rotation, ZERO } from "../math/vector.js";
import { limitSpeed } from "../physics/speed.js";
import { named, spawn } from "../world/bodies.js";
import { setCharacter, withoutRotation } from "../world/characters.js";
import { spawnCompound } from "../world/compounds.js";
import { addJoint } from "../world/joints.js";
import { copyState, type State } from "../world/state.js";
import type { BlueprintSpawn } from "./frame.js";
import { hasExtras, NO_EXTRAS, type Blueprint, type BlueprintPart } from "./schema.js";

type Ids = [first: number, ...parts: number[]];

/** It gives the ids of the new bodies. If any step is refused, it changes nothing. */
export function spawnBodies(
  state: State,
  blueprints: readonly Blueprint[],
  request: BlueprintSpawn,
): Ids {
  const blueprint = declared(blueprints, request.blueprint);
  if (!hasExtras(blueprint)) return [spawnOne(state, blueprint, request)];

  const draft = copyState(state);
  const ids: Ids = [spawnOne(draft, blueprint, request)];
  for (const part of blueprint.parts) {
    const own = declared(blueprints, part.blueprint);
    ids.push(spawnOne(draft, own, placePart(request, part, own)));
  }
  for (const joint of blueprint.joints) {
    addJoint(draft, { ...joint, a: ids[joint.a] ?? 0, b: ids[joint.b] ?? 0 });
  }
  Object.assign(state, draft);
  return ids;
}

function declared(blueprints: readonly Blueprint[], number: number): Required<Blueprint> {
  return { ...NO_EXTRAS, ...(blueprints[number - 1] ?? fail("undeclared")) };
}

function placePart(
  first: BlueprintSpawn,
  part: BlueprintPart,
  { body }: Blueprint,
): BlueprintSpawn {
  return {
    blueprint: part.blueprint,
    owner: first.owner,
    position: add(first.position, rotate(part.offset, rotation(first.angle))),
    angle: turned(first.angle, part.angle),
    velocity: body.type === "static" ? ZERO : limitSpeed(first.velocity, body.maxSpeed),
  };
}

function spawnOne(
  state: State,
  { body, colliders, character }: Required<Blueprint>,
  request: BlueprintSpawn,
): number {
  const { blueprint, owner, position, angle, velocity } = request;
  const template = character === null ? body : withoutRotation(body);
  const placed = { ...template, blueprint, owner, position, angle, velocity };
  const id =
    colliders.length === 0 ? spawn(state, placed) : spawnCompound(state, placed, colliders);
  if (colliders.length > 0) keepGeometry(state, id);
  if (character !== null) setCharacter(state, id, character);
  return id;
}

function keepGeometry(state: State, id: number): void {
  const { shape } = named(state, id);
  state.geometries = state.geometries.map((geometry) =>
    shape.kind === "compound" && geometry.number === shape.number
      ? { ...geometry, kept: true }
      : geometry,
  );
}
