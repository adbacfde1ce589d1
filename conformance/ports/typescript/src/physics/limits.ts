/** Which bodies are legal. */

import { inRange } from "../math/integer.js";
import { isNoLongerThan, isZero, largest } from "../math/vector.js";
import { MAX_ACCELERATION, MAX_HALF, MAX_POSITION, MAX_SEATS, type Body } from "./body.js";
import { isChain } from "./colliders/collider.js";
import { findGeometry, type Geometry } from "./colliders/geometry.js";
import { areWithin, splitColliders } from "./colliders/pieces.js";
import { DEFAULT_SETTINGS, type Settings } from "./settings.js";
import { MAX_SPEED, maxSpin } from "./speed.js";
import { structureOf, type MassData } from "./structure.js";

/** The parts of a world that decide which shapes its bodies may have. */
interface Context {
  readonly settings: Settings;
  readonly geometries: readonly Geometry[];
}

const REVISION_1: Context = { settings: DEFAULT_SETTINGS, geometries: [] };
const MAX_MOVER_HALF = 500_000;

/** The shape goes first, since the top spin divides by its radius. [physics.limits] */
export function isLegalBody(body: Body, world = REVISION_1): boolean {
  if (!hasLegalShape(body, world)) return false;
  const massData = structureOf(body, world.geometries);
  return (
    largest(body.position) <= MAX_POSITION &&
    body.owner <= MAX_SEATS &&
    hasLegalMaterial(body) &&
    hasLegalSpeeds(body, massData) &&
    hasLegalForces(body, massData) &&
    hasLegalSleep(body)
  );
}

/** [physics.limits] [shapes.capsule] */
function hasLegalShape(body: Body, { settings, geometries }: Context): boolean {
  const { type, shape, angle } = body;
  if (settings.solver === 1 && shape.kind !== "circle" && shape.kind !== "box") return false;
  if (shape.kind === "compound") return canHave(body, findGeometry(geometries, shape.number));
  const mostIfStatic = shape.kind === "box" && angle === 0 ? MAX_POSITION : MAX_HALF;
  const most = type === "static" ? mostIfStatic : MAX_MOVER_HALF;
  return inRange(shape.half.x, 1000, most) && inRange(shape.half.y, 1000, most);
}

/** [shapes.legal] */
function canHave({ type }: Body, geometry: Geometry | undefined): boolean {
  if (geometry === undefined) return false;
  const { colliders } = geometry;
  if (type === "dynamic" && colliders.some(({ outline }) => isChain(outline))) return false;
  return type === "static" || areWithin(splitColliders(colliders), MAX_MOVER_HALF);
}

/** [physics.limits] */
function hasLegalMaterial(body: Body): boolean {
  return (
    inRange(body.mass, 100, 1_000_000) &&
    inRange(body.restitution, 0, 1000) &&
    inRange(body.friction, 0, 10_000) &&
    inRange(body.drag, 0, 60_000) &&
    inRange(body.angularDrag, 0, 60_000) &&
    inRange(body.gravityScale, -10_000, 10_000)
  );
}

/** [physics.limits] */
function hasLegalSpeeds(body: Body, { radius }: MassData): boolean {
  const isStatic = body.type === "static";
  const mostSpin = isStatic || body.lockRotation ? 0 : maxSpin(radius);
  return (
    inRange(body.maxSpeed, 0, MAX_SPEED) &&
    isNoLongerThan(body.velocity, isStatic ? 0 : body.maxSpeed) &&
    Math.abs(body.spin) <= mostSpin
  );
}

/** [physics.limits] */
function hasLegalForces(body: Body, { turnFactor }: MassData): boolean {
  return (
    largest(body.acceleration) <= (body.type === "dynamic" ? MAX_ACCELERATION : 0) &&
    Math.abs(body.rimAcceleration) <= (turnFactor > 0 ? MAX_ACCELERATION : 0)
  );
}

/** [physics.limits] */
function hasLegalSleep(body: Body): boolean {
  if (body.type === "static") return !body.asleep && body.idle === 0;
  if (!body.asleep) return inRange(body.idle, 0, 120);
  return (
    body.idle === 0 &&
    isZero(body.velocity) &&
    body.spin === 0 &&
    isZero(body.acceleration) &&
    body.rimAcceleration === 0
  );
}
