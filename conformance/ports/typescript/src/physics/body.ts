import { inRange, UINT32_MAX } from "../math/integer.js";
import { isNoLongerThan, isZero, largest, ZERO, type Vector } from "../math/vector.js";
import { circle, outerRadius, type Shape } from "./shape.js";
import { MAX_SPEED, maxSpin } from "./speed.js";

export const BODY_TYPES = ["dynamic", "kinematic", "static"] as const;
export type BodyType = (typeof BODY_TYPES)[number];

/** A body is replaced, never changed, so snapshots can share it. [physics.body] [physics.units] */
export interface Body {
  readonly id: number;
  readonly type: BodyType;
  readonly shape: Shape;
  readonly position: Vector;
  readonly angle: number;
  /** Lengths a second. */
  readonly velocity: Vector;
  /** 1/65536 radian a second. */
  readonly spin: number;
  /** This and the next five are in thousandths. */
  readonly mass: number;
  readonly restitution: number;
  readonly friction: number;
  readonly drag: number;
  readonly angularDrag: number;
  readonly gravityScale: number;
  readonly maxSpeed: number;
  /** The layers that it is on, a bit each. */
  readonly layer: number;
  /** The layers that it meets. */
  readonly mask: number;
  readonly sensor: boolean;
  readonly lockRotation: boolean;
  /** From forces, for the next tick only. */
  readonly acceleration: Vector;
  readonly rimAcceleration: number;
  /** For games: a player's seat, or 0. */
  readonly owner: number;
  /** For games: what it was spawned from, or 0. */
  readonly blueprint: number;
  readonly asleep: boolean;
  /** For how many ticks it has been still. */
  readonly idle: number;
}

export const MAX_POSITION = 1_000_000_000;
export const MAX_ACCELERATION = 1_000_000_000;
/** Only an upright static box may be larger. */
export const MAX_HALF = 5_000_000;
export const MAX_SEATS = 64;

export const DEFAULT_BODY: Body = {
  id: 0,
  type: "dynamic",
  shape: circle(1000),
  position: ZERO,
  angle: 0,
  velocity: ZERO,
  spin: 0,
  mass: 1000,
  restitution: 0,
  friction: 0,
  drag: 0,
  angularDrag: 0,
  gravityScale: 1000,
  maxSpeed: MAX_SPEED,
  layer: 1,
  mask: UINT32_MAX,
  sensor: false,
  lockRotation: false,
  acceleration: ZERO,
  rimAcceleration: 0,
  owner: 0,
  blueprint: 0,
  asleep: false,
  idle: 0,
};

/** [physics.body] */
export function makeBody(shape: Shape, fields: Partial<Body> = {}): Body {
  return { ...DEFAULT_BODY, shape, ...fields };
}

/** Dynamic or kinematic, whether awake or asleep. [physics.body] */
export function isMover(body: Body): boolean {
  return body.type !== "static";
}

export function compareIds(a: Body, b: Body): number {
  return a.id - b.id;
}

/** Mass × R² ÷ the moment of inertia, or 0 if nothing can turn it. [physics.inertia] */
export function turnFactor(body: Body): number {
  if (body.type !== "dynamic" || body.lockRotation) return 0;
  return body.shape.kind === "circle" ? 2 : 3;
}

/** The shape goes first, since the top spin divides by its radius. [physics.limits] */
export function isLegalBody(body: Body): boolean {
  return (
    hasLegalShape(body) &&
    largest(body.position) <= MAX_POSITION &&
    body.owner <= MAX_SEATS &&
    hasLegalMaterial(body) &&
    hasLegalSpeeds(body) &&
    hasLegalForces(body) &&
    hasLegalSleep(body)
  );
}

/** [physics.limits] */
function hasLegalShape({ type, shape, angle }: Body): boolean {
  const mostIfStatic = shape.kind === "box" && angle === 0 ? MAX_POSITION : MAX_HALF;
  const most = type === "static" ? mostIfStatic : 500_000;
  return inRange(shape.half.x, 1000, most) && inRange(shape.half.y, 1000, most);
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
function hasLegalSpeeds(body: Body): boolean {
  const isStatic = body.type === "static";
  const mostSpin = isStatic || body.lockRotation ? 0 : maxSpin(outerRadius(body.shape));
  return (
    inRange(body.maxSpeed, 0, MAX_SPEED) &&
    isNoLongerThan(body.velocity, isStatic ? 0 : body.maxSpeed) &&
    Math.abs(body.spin) <= mostSpin
  );
}

/** [physics.limits] */
function hasLegalForces(body: Body): boolean {
  return (
    largest(body.acceleration) <= (body.type === "dynamic" ? MAX_ACCELERATION : 0) &&
    Math.abs(body.rimAcceleration) <= (turnFactor(body) > 0 ? MAX_ACCELERATION : 0)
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
