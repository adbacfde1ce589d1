import { UINT32_MAX } from "../math/integer.js";
import { ZERO, type Vector } from "../math/vector.js";
import { circle, type Shape } from "./shape.js";
import { MAX_SPEED } from "./speed.js";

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
